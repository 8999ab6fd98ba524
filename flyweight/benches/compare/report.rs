//! The Markdown tables.

use std::num::NonZeroUsize;
use std::time::Duration;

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
    pub contender: &'static str,
    pub role: Role,
    pub figures: Vec<f64>,
    /// Of all its turns, with their setting up.
    pub time_taken: Duration,
}

pub fn print(outcomes: &[Outcome], threads: NonZeroUsize) {
    println!("Threads in the `-threads` and `-merge` rows: {threads}\n");
    println!("## Every contender\n");
    for outcome in outcomes {
        println!("### {}\n", outcome.row);
        let headings = [
            "Contender",
            "Median",
            "Its quartiles",
            "Ratio to best peer",
            "Turns",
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
        "Ratio's quartiles",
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
    fn details(&self) -> impl Iterator<Item = [String; 5]> {
        let mut best_first: Vec<_> = self.series.iter().collect();
        best_first.sort_by(|a, b| a.median().total_cmp(&b.median()));
        best_first.into_iter().map(|series| {
            [
                series.contender.to_owned(),
                self.show_median(series),
                show_quartiles(series.figures.clone()),
                self.show_ratio(series),
                series.figures.len().to_string(),
            ]
        })
    }

    fn summaries(&self) -> impl Iterator<Item = [String; 9]> {
        self.series.iter().filter_map(move |ours| {
            let Role::Ours(target) = ours.role else {
                return None;
            };
            let peer = self.best_peer(ours);
            let by_round =
                (self.ratio(ours).and(peer)).map(|peer| show_quartiles(ours.ratios_to(peer)));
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
            Target::RatioTo(name, limit) => {
                let other = self.series.iter().find(|it| it.contender == name);
                let ratio = other.map(|other| median(ours.ratios_to(other)));
                // The ratio's own column is against the best peer, which may be another.
                let shown = ratio
                    .map(|ratio| format!(": {}×", show(ratio)))
                    .unwrap_or_default();
                (format!("≤ {limit:.2}× {name}{shown}"), ratio, limit)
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

    /// The peer that `series` does worst against.
    fn best_peer(&self, series: &Series) -> Option<&Series> {
        let peers = self.series.iter().filter(|it| it.role == Role::Peer);
        peers.max_by(|a, b| median(series.ratios_to(a)).total_cmp(&median(series.ratios_to(b))))
    }

    /// Ratios are taken within each round, so that a machine whose speed changes cancels out.
    fn ratio(&self, series: &Series) -> Option<f64> {
        Some(median(series.ratios_to(self.best_peer(series)?))).filter(|ratio| ratio.is_finite())
    }

    fn show_ratio(&self, series: &Series) -> String {
        self.ratio(series)
            .map(|ratio| format!("{}×", show(ratio)))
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
            time_taken: Duration::ZERO,
        }
    }

    fn median(&self) -> f64 {
        median(self.figures.clone())
    }

    fn ratios_to(&self, other: &Self) -> Vec<f64> {
        let rounds = self.figures.iter().zip(&other.figures);
        // Two tables that both allocate nothing are level.
        let ratio = |(own, others): (&f64, &f64)| if own == others { 1.0 } else { own / others };
        rounds.map(ratio).collect()
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}

fn show_quartiles(mut figures: Vec<f64>) -> String {
    figures.sort_by(f64::total_cmp);
    let quarter = figures.len() / 4;
    format!(
        "{}–{}",
        show(figures[quarter]),
        show(figures[figures.len() - 1 - quarter])
    )
}

/// A small ratio gets the decimals that tell it from a target of 0.01.
fn show(figure: f64) -> String {
    let decimals = if 0.0 < figure && figure < 0.1 { 4 } else { 2 };
    format!("{figure:.decimals$}")
}
