//! A map as a PNG.

use std::io::{self, Read, Write};
use std::{fs::File, path::Path};

use terrain_map::{Grid, Reach};

use crate::palette::{BLACK, ROUTE, Rgb, WHITE};
use crate::{Failure, Position, look::Looks, replace::replace, sample::sample};

/// Small maps are enlarged towards this many pixels on their longer side.
const COMFORTABLE_SIDE: u32 = 1024;
const MAX_PIXELS_PER_TILE: u32 = 32;
/// Larger maps are sampled, since few viewers open pictures of hundreds of megapixels.
const MAX_SIDE: u32 = 4096;
/// The encoder would abort without the memory that it needs, which is less than this many pixels'.
const ENCODER_PIXELS: usize = 1 << 19;

/// `show --png my.map` is an easy slip, and must not cost the user the map.
fn holds_other_data(file: &Path) -> bool {
    let mut start = Vec::new();
    // Reading a pipe or a device could block, and writing to one destroys nothing.
    file.is_file()
        && File::open(file)
            .and_then(|it| it.take(4).read_to_end(&mut start))
            .is_ok()
        && !b"\x89PNG".starts_with(&start)
}

pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<Rgb>,
    /// So many pixels stand for so many tiles. One of the two is 1.
    scale: (u32, u32),
}

impl Picture {
    /// Draws the map, lets `mark` draw over it, and writes the file.
    pub fn save(
        file: &Path,
        grid: &Grid,
        looks: &Looks,
        mark: impl FnOnce(&mut Self),
    ) -> Result<(), Failure> {
        let refuse = |cause: &str| Failure::of(file.display(), cause);
        if holds_other_data(file) {
            return Err(refuse(
                "this file is not a PNG, so --png will not replace it",
            ));
        }
        let picture = Self::of(grid, looks);
        let mut picture = picture.ok_or_else(|| refuse("there is not enough memory to draw it"))?;
        mark(&mut picture);
        replace(file, |out| picture.encode(out)).map_err(|error| refuse(&error.to_string()))
    }

    fn of(grid: &Grid, looks: &Looks) -> Option<Self> {
        let longest = grid.width().max(grid.height());
        let enlarge = (COMFORTABLE_SIDE / longest).clamp(1, MAX_PIXELS_PER_TILE);
        let shrink = longest.div_ceil(MAX_SIDE);
        let [width, height] = [grid.width(), grid.height()].map(|n| (n * enlarge).div_ceil(shrink));
        let tile = |pixel| pixel * shrink / enlarge;
        let block = |pixel| tile(pixel)..tile(pixel) + shrink;
        let color = |x, y| looks.color(sample(grid, (tile(x), tile(y)), [block(x), block(y)]));
        let row = |y| (0..width).map(move |x| color(x, y));
        let count = width as usize * height as usize;
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(count + ENCODER_PIXELS).ok()?;
        pixels.extend((0..height).flat_map(row));
        pixels.shrink_to_fit();
        Some(Self {
            width,
            height,
            pixels,
            scale: (enlarge, shrink),
        })
    }

    /// Draws a line along `route`, and a disc on each of `ends`.
    pub fn draw_route(&mut self, route: &[Position], ends: &[Position]) {
        let radius = self.line_radius();
        // No terrain's colour can hide both the line and its casing.
        for (radius, color) in [(radius * 1.6, WHITE), (radius, ROUTE)] {
            for step in route.windows(2) {
                self.line(self.centre(step[0]), self.centre(step[1]), radius, color);
            }
        }
        for (&end, color) in ends.iter().zip([WHITE, ROUTE]) {
            self.disc(self.centre(end), radius * 2.9, BLACK);
            self.disc(self.centre(end), radius * 2.2, color);
        }
    }

    /// Lightens the tiles in reach, and draws a line round them on the inside.
    pub fn draw_reach(&mut self, reach: &Reach) {
        let (enlarge, shrink) = self.scale;
        let is_in_reach = |x: u32, y: u32| {
            let tile = |pixel: u32| pixel.saturating_mul(shrink) / enlarge;
            reach.cost((tile(x), tile(y))).is_some()
        };
        let edge = (self.line_radius() * 0.6).ceil() as u32;
        let near = |n: u32| [n.wrapping_sub(edge), n, n + edge];
        for y in 0..self.height {
            for x in (0..self.width).filter(|&x| is_in_reach(x, y)) {
                let is_inner = near(y)
                    .iter()
                    .all(|&y| near(x).iter().all(|&x| is_in_reach(x, y)));
                let pixel = &mut self.pixels[(y * self.width + x) as usize];
                *pixel = if is_inner {
                    pixel.map(|it| it.midpoint(u8::MAX))
                } else {
                    ROUTE
                };
            }
        }
    }

    fn pixels_per_tile(&self) -> f64 {
        f64::from(self.scale.0) / f64::from(self.scale.1)
    }

    /// Lines grow with the picture, so they survive its being fitted to a screen.
    fn line_radius(&self) -> f64 {
        let longest = f64::from(self.width.max(self.height));
        (longest / 400.0).max(self.pixels_per_tile() / 6.0)
    }

    fn centre(&self, (x, y): Position) -> [f64; 2] {
        [x, y].map(|tile| (f64::from(tile) + 0.5) * self.pixels_per_tile())
    }

    fn line(&mut self, from: [f64; 2], to: [f64; 2], radius: f64, color: Rgb) {
        let stamps = self.pixels_per_tile().ceil() as u32;
        for stamp in 0..stamps {
            let along = f64::from(stamp) / f64::from(stamps);
            let centre = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along);
            self.disc(centre, radius, color);
        }
    }

    fn disc(&mut self, [cx, cy]: [f64; 2], radius: f64, color: Rgb) {
        // Casting a negative float gives 0, which clips at the top and the left.
        let span = |c: f64, end: u32| (c - radius) as u32..((c + radius) as u32 + 1).min(end);
        for y in span(cy, self.height) {
            for x in span(cx, self.width) {
                let dx = f64::from(x) + 0.5 - cx;
                let dy = f64::from(y) + 0.5 - cy;
                if dx * dx + dy * dy <= radius * radius {
                    self.pixels[(y * self.width + x) as usize] = color;
                }
            }
        }
    }

    fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        stream.write_all(self.pixels.as_flattened())?;
        stream.finish()?;
        Ok(writer.finish()?)
    }
}
