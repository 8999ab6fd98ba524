//! Game maps.
