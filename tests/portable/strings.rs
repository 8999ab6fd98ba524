/// Strings around every length at which text is taken in other pieces, with every kind of last byte.
pub fn awkward_strings() -> Vec<String> {
    let mut strings = vec![String::new()];
    for len in 0..70 {
        for fill in ["\0", "a"] {
            for last in [
                '\0',
                '\u{1}',
                'a',
                '\u{7f}',
                '\u{80}',
                'ÿ',
                '\u{ffff}',
                char::MAX,
            ] {
                strings.push(format!("{}{last}", fill.repeat(len)));
            }
        }
    }
    strings.sort();
    strings.dedup();
    strings
}
