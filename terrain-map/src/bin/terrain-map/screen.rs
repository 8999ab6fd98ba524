//! What standard output can show.

use std::env;
use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Color, RgbColor, Style};
use supports_color::Stream;
use terminal_size::{Height, Width, terminal_size_of};

use crate::palette::{BLACK, Rgb, WHITE};

#[derive(Clone, Copy)]
pub struct Screen {
    /// Columns and rows. `None` in a pipe or a file, which have room for anything.
    pub size: Option<(u32, u32)>,
    pub colors: Colors,
}

#[derive(Clone, Copy)]
pub enum Colors {
    None,
    Eight,
    Xterm256,
    Any,
}

impl Screen {
    pub fn of_stdout() -> Self {
        let size = io::stdout().is_terminal().then(|| {
            let (Width(columns), Height(rows)) =
                terminal_size_of(io::stdout()).unwrap_or((Width(80), Height(24)));
            (variable("COLUMNS", columns), variable("LINES", rows))
        });
        let colors = match supports_color::on(Stream::Stdout) {
            _ if AutoStream::choice(&io::stdout()) == ColorChoice::Never => Colors::None,
            // Colour was forced into a pipe, and nothing says what will show it.
            _ if size.is_none() => Colors::Xterm256,
            Some(level) if level.has_16m => Colors::Any,
            Some(level) if level.has_256 => Colors::Xterm256,
            _ => Colors::Eight,
        };
        Self { size, colors }
    }
}

fn variable(name: &str, otherwise: u16) -> u32 {
    let value = env::var(name).ok().and_then(|it| it.trim().parse().ok());
    value.filter(|&it| it > 0).unwrap_or(otherwise.into())
}

impl Colors {
    /// Black or white on this background, as nearly as the screen can show it.
    pub fn style(self, background: Rgb) -> Style {
        let (background, convert): (_, fn(Rgb) -> Color) = match self {
            Self::None => return Style::new(),
            Self::Eight => (primaries(background), |rgb| {
                let [r, g, b] = rgb.map(|it| u8::from(it > 0));
                let basic = Ansi256Color(r | g << 1 | b << 2).into_ansi();
                basic.expect("the first 16 are the basic colours").into()
            }),
            Self::Xterm256 => (background, |[r, g, b]| {
                anstyle_lossy::rgb_to_xterm(RgbColor(r, g, b)).into()
            }),
            Self::Any => (background, |[r, g, b]| RgbColor(r, g, b).into()),
        };
        let [r, g, b] = background.map(u32::from);
        let is_light = 3 * r + 6 * g + b > 1280;
        Style::new()
            .fg_color(Some(convert(if is_light { BLACK } else { WHITE })))
            .bg_color(Some(convert(background)))
    }
}

/// The corner of the colour cube with the same hue. The nearest would make most terrains grey.
fn primaries(color @ [r, g, b]: Rgb) -> Rgb {
    let low = r.min(g).min(b);
    let high = r.max(g).max(b);
    if high - low < 24 {
        return if high < 128 { BLACK } else { WHITE };
    }
    color.map(|it| if it > low.midpoint(high) { u8::MAX } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_style_uses_only_the_colors_that_the_screen_has() {
        let grass = |colors: Colors| colors.style([0x8f, 0xc2, 0x62]).to_string();
        assert_eq!(grass(Colors::None), "");
        assert_eq!(grass(Colors::Eight), "\x1b[30m\x1b[42m");
        assert_eq!(grass(Colors::Xterm256), "\x1b[38;5;16m\x1b[48;5;107m");
        assert_eq!(grass(Colors::Any), "\x1b[38;2;0;0;0m\x1b[48;2;143;194;98m");
        let sea = Colors::Eight.style([0x28, 0x61, 0x9e]);
        assert_eq!(sea.to_string(), "\x1b[37m\x1b[44m");
    }
}
