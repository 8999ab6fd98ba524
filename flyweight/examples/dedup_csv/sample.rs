//! Something to load when no file is given.

use fastrand::Rng;

const COLUMNS: [&[&str]; 5] = [
    &["GET", "POST", "PUT", "DELETE"],
    &[
        "/",
        "/login",
        "/search",
        "/cart",
        "/orders",
        "/orders/latest",
    ],
    &["200", "301", "403", "404", "500"],
    &["Firefox", "Chrome", "Safari", "curl"],
    &["Chile", "Côte d'Ivoire", "Japan", "Kenya", "New Zealand"],
];

/// A web server's log as CSV, the same on every run.
pub fn access_log(rows: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let mut csv = String::from("method,path,status,client,country\n");
    for _ in 0..rows {
        csv += &COLUMNS
            .map(|values| values[rng.usize(..values.len())])
            .join(",");
        csv.push('\n');
    }
    csv
}
