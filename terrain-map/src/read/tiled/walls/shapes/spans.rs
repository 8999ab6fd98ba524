//! The tiles whose centres lie inside an outline.
//!
//! A centre is inside if an odd number of edges cross its row at it or to its left. An edge
//! crosses the row at its upper end and not at its lower one, so top and left edges are included.

use std::ops::Range;

use super::edge::{Edge, Window, centre_of, first_centre, within};
use crate::memory::{self, OutOfMemory};
use crate::read::tiled::document::{X, Y};

/// Rows, each with a range of columns, in order.
#[derive(Default)]
pub struct Spans(pub Vec<(i32, Range<i32>)>);

/// The rows of a window that an edge crosses.
pub struct Stroke<'a> {
    pub rows: Range<i32>,
    /// `None` stands for an odd number of edges that pass to the left of the window.
    edge: Option<&'a Edge>,
}

/// The strokes of an outline, from the top. Edges to the right of the window have no bearing on
/// it, and those to its left cancel in pairs, so neither take time by their length.
pub fn strokes<'a>(edges: &'a [Edge], window: &Window) -> Result<Vec<Stroke<'a>>, OutOfMemory> {
    let middle = f64::from(window[X].start + window[X].end) / 2.0;
    let mut strokes = Vec::new();
    let mut ends_on_left = Vec::new();
    for edge in edges {
        let [top, bottom] = edge.extent(Y);
        let all = within(first_centre(top)..first_centre(bottom), &window[Y]);
        let rows = match edge.extent_in(Y, window) {
            // One more row on each side allows for rounding.
            Some([top, bottom]) => {
                within(first_centre(top - 1.0)..first_centre(bottom + 1.0), &all)
            }
            None => all.start..all.start,
        };
        for beside in [all.start..rows.start, rows.end..all.end] {
            if !beside.is_empty() && edge.crossing(Y, centre_of(beside.start)) < middle {
                memory::reserve(&mut ends_on_left, 2)?;
                ends_on_left.extend([beside.start, beside.end]);
            }
        }
        let edge = Some(edge);
        memory::push(&mut strokes, Stroke { rows, edge })?;
    }
    ends_on_left.sort_unstable();
    for &[start, end] in ends_on_left.as_chunks().0 {
        let rows = start..end;
        memory::push(&mut strokes, Stroke { rows, edge: None })?;
    }
    strokes.retain(|it| !it.rows.is_empty());
    strokes.sort_unstable_by_key(|it| it.rows.start);
    Ok(strokes)
}

impl Spans {
    pub fn between(strokes: &[Stroke], columns: &Range<i32>) -> Result<Self, OutOfMemory> {
        let mut spans = Vec::new();
        let mut waiting = strokes.iter().peekable();
        let mut active: Vec<&Stroke> = memory::with_capacity(strokes.len())?;
        let mut crossings = memory::with_capacity(strokes.len() + 1)?;
        let mut y = 0;
        loop {
            active.retain(|it| it.rows.end > y);
            match waiting.peek() {
                _ if !active.is_empty() => {}
                Some(next) => y = next.rows.start,
                None => return Ok(Self(spans)),
            }
            while let Some(stroke) = waiting.next_if(|it| it.rows.start == y) {
                active.push(stroke);
            }
            crossings.clear();
            crossings.extend(active.iter().map(|stroke| match stroke.edge {
                Some(edge) => first_centre(edge.crossing(Y, centre_of(y))),
                None => i32::MIN,
            }));
            // This ends a span that leaves the window on the right, and is else left over.
            crossings.push(i32::MAX);
            crossings.sort_unstable();
            for &[start, end] in crossings.as_chunks().0 {
                let span = within(start..end, columns);
                if !span.is_empty() {
                    memory::push(&mut spans, (y, span))?;
                }
            }
            y += 1;
        }
    }

    pub fn has(&self, [x, y]: [i32; 2]) -> bool {
        let before = self.0.partition_point(|it| (it.0, it.1.end) <= (y, x));
        let next = self.0.get(before);
        next.is_some_and(|(row, columns)| *row == y && columns.contains(&x))
    }
}
