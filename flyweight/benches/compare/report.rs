//! The Markdown tables.

use flyweight_benches::row::{Case, Role, Target};
use tabled::builder::Builder;
use tabled::settings::Style;

/// What was measured in one row.
pub struct Outcome {
    pub row: String,
    pub unit: &'static str,
    /// Beating the peers that a filter left in says nothing about a target.
    pub has_all_peers: bool,
    pub series: Vec<Series>,
}

/// One contender's figure in each round.
pub struct Series {
    contender: &'static str,
    role: Role,
    pub figures: Vec<f64>,
}

pub fn print(outcomes: &[Outcome]) {
    println!("## Every contender\n");
    for outcome in outcomes {
        println!("### {}\n", outcome.row);
        let headings = [
            "Contender",
            "Median",
            "Range over rounds",
            "Ratio to best peer",
        ];
        print_table(headings, outcome.details());
    }
    println!("## Summary\n");
    let headings = [
        "Row",
        "Ours",
        "Median",
        "Best peer",
        "Its median",
        "Ratio",
        "Ratio by round",
        "Target",
        "Met",
    ];
    print_table(headings, outcomes.iter().flat_map(Outcome::summaries));
}

fn print_table<const N: usize>(headings: [&str; N], lines: impl Iterator<Item = [String; N]>) {
    let mut table: Builder = lines.collect();
    table.insert_record(0, headings);
    println!("{}\n", table.build().with(Style::markdown()));
}

impl Outcome {
    fn details(&self) -> impl Iterator<Item = [String; 4]> {
        let mut best_first: Vec<_> = self.series.iter().collect();
        best_first.sort_by(|a, b| a.median().total_cmp(&b.median()));
        best_first.into_iter().map(|series| {
            [
                series.contender.to_owned(),
                self.show_median(series),
                show_range(series.figures.iter().copied()),
                self.show_ratio(series),
            ]
        })
    }

    fn summaries(&self) -> impl Iterator<Item = [String; 9]> {
        let peer = self.best_peer();
        self.series.iter().filter_map(move |ours| {
            let Role::Ours(target) = ours.role else {
                return None;
            };
            let by_round = self
                .ratio(ours)
                .and(peer)
                .map(|peer| show_range(ours.figures.iter().zip(&peer.figures).map(|(a, b)| a / b)));
            let (target, verdict) = target
                .map(|target| self.judge(ours, target))
                .unwrap_or_default();
            Some([
                self.row.clone(),
                ours.contender.to_owned(),
                self.show_median(ours),
                peer.map(|peer| peer.contender.to_owned())
                    .unwrap_or_default(),
                peer.map(|peer| self.show_median(peer)).unwrap_or_default(),
                self.show_ratio(ours),
                by_round.unwrap_or_default(),
                target,
                verdict.to_owned(),
            ])
        })
    }

    /// The target in words, and whether it is met.
    fn judge(&self, ours: &Series, target: Target) -> (String, &'static str) {
        let (words, figure, limit) = match target {
            Target::Ratio(limit) => {
                let ratio = self.ratio(ours).filter(|_| self.has_all_peers);
                (format!("≤ {limit:.2}×"), ratio, limit)
            }
            Target::Absolute(limit) => (
                format!("≤ {limit} {}", self.unit),
                Some(ours.median()),
                limit,
            ),
        };
        let verdict = match figure {
            Some(figure) if figure <= limit => "yes",
            Some(_) => "**no**",
            None => "peers filtered",
        };
        (words, verdict)
    }

    fn best_peer(&self) -> Option<&Series> {
        let peers = self
            .series
            .iter()
            .filter(|series| series.role == Role::Peer);
        peers.min_by(|a, b| a.median().total_cmp(&b.median()))
    }

    fn ratio(&self, series: &Series) -> Option<f64> {
        Some(series.median() / self.best_peer()?.median()).filter(|ratio| ratio.is_finite())
    }

    fn show_ratio(&self, series: &Series) -> String {
        self.ratio(series)
            .map(|ratio| format!("{ratio:.2}×"))
            .unwrap_or_default()
    }

    fn show_median(&self, series: &Series) -> String {
        format!("{:.2} {}", series.median(), self.unit)
    }
}

impl Series {
    pub fn of<Run>(case: &Case<Run>) -> Self {
        Self {
            contender: case.contender,
            role: case.role,
            figures: Vec::new(),
        }
    }

    fn median(&self) -> f64 {
        let mut sorted = self.figures.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
    }
}

fn show_range(figures: impl Iterator<Item = f64> + Clone) -> String {
    let least = figures.clone().fold(f64::INFINITY, f64::min);
    format!("{least:.2}–{:.2}", figures.fold(least, f64::max))
}
