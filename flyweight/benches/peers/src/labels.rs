//! The label sets of a made-up service.

use std::iter;

use fastrand::Rng;

/// A label's name, how many values it has, and how one of them is spelled.
type Label = (&'static str, u32, fn(u32) -> String);

/// Every set has these.
const COMMON: [Label; 3] = [
    ("method", 4, |n| {
        ["GET", "POST", "PUT", "DELETE"][n as usize].to_owned()
    }),
    ("route", 200, |n| format!("/api/v1/resource-{n}/items")),
    ("status", 8, |n| {
        [200, 201, 204, 304, 400, 404, 500, 503][n as usize].to_string()
    }),
];

/// Every set has one to five of these.
const OPTIONAL: [Label; 7] = [
    ("client_ip", 50_000, |n| {
        format!("10.20.{}.{}", n / 256, n % 256)
    }),
    ("pod", 2_000, |n| format!("checkout-7d9f8b6c5-{n:05x}")),
    ("region", 8, |n| format!("eu-west-{n}")),
    ("service", 20, |n| format!("service-{n}")),
    ("tenant", 5_000, |n| format!("tenant-{n:05}")),
    ("user_id", 200_000, |n| format!("user-{n:011}")),
    ("version", 30, |n| format!("1.{n}.0")),
];

/// The label set of each of `count` series, as `name=value,name=value`.
pub(crate) fn series(count: usize, rng: &mut Rng) -> Vec<&'static str> {
    let uses_of_a_set = || {
        let uses = match rng.u8(..100) {
            ..70 => 1,
            70..95 => 2,
            _ => rng.usize(3..=8),
        };
        iter::repeat_n(&*set(rng).leak(), uses)
    };
    let mut series: Vec<_> = iter::repeat_with(uses_of_a_set)
        .flatten()
        .take(count)
        .collect();
    rng.shuffle(&mut series);
    series
}

/// The names and values of a set that [`series`] wrote.
pub fn pairs(set: &str) -> Vec<(&str, &str)> {
    set.split(',')
        .map(|pair| pair.split_once('=').expect("it is a pair"))
        .collect()
}

fn set(rng: &mut Rng) -> String {
    let optional = rng.usize(1..=5);
    let mut labels = rng.choose_multiple(OPTIONAL, optional);
    labels.extend(COMMON);
    labels.sort_by_key(|&(name, ..)| name);
    let pair = |(name, values, spell): Label| format!("{name}={}", spell(rng.u32(..values)));
    labels.into_iter().map(pair).collect::<Vec<_>>().join(",")
}
