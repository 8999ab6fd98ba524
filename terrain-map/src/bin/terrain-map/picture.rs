//! A map as a PNG.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use terrain_map::Grid;

use crate::{
    Failure, Position,
    palette::{BLACK, Palette, ROUTE, Rgb, WHITE},
};

/// Small maps are enlarged towards this many pixels on their longer side.
const COMFORTABLE_SIDE: u32 = 1024;
const MAX_PIXELS_PER_TILE: u32 = 32;
/// Larger maps are sampled, since few viewers open pictures of hundreds of megapixels.
const MAX_SIDE: u32 = 4096;

/// Draws the map, with a line along `route` and a disc on each of `ends`.
pub fn save(
    file: &Path,
    grid: &Grid,
    palette: &Palette,
    route: &[Position],
    ends: &[Position],
) -> Result<(), Failure> {
    if holds_other_data(file) {
        let cause = "this file is not a PNG, so --png will not replace it";
        return Err(Failure::of(file.display(), cause));
    }
    let mut picture = Picture::of(grid, palette);
    picture.draw_route(route, ends);
    let png = picture.encode();
    let png = png.map_err(|error| Failure::of(file.display(), error))?;
    fs::write(file, png).map_err(|error| Failure::of(file.display(), error))
}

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

struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<Rgb>,
    pixels_per_tile: f64,
}

impl Picture {
    fn of(grid: &Grid, palette: &Palette) -> Self {
        let longest = grid.width().max(grid.height());
        let enlarge = (COMFORTABLE_SIDE / longest).clamp(1, MAX_PIXELS_PER_TILE);
        let shrink = longest.div_ceil(MAX_SIDE);
        let [width, height] = [grid.width(), grid.height()].map(|n| (n * enlarge).div_ceil(shrink));
        let tile = |pixel| pixel * shrink / enlarge;
        let row = |y| (0..width).map(move |x| palette.color(grid.get(tile(x), tile(y))));
        Self {
            width,
            height,
            pixels: (0..height).flat_map(row).collect(),
            pixels_per_tile: f64::from(enlarge) / f64::from(shrink),
        }
    }

    fn draw_route(&mut self, route: &[Position], ends: &[Position]) {
        // The line grows with the picture, so it survives being fitted to a screen.
        let longest = f64::from(self.width.max(self.height));
        let radius = (longest / 400.0).max(self.pixels_per_tile / 6.0);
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

    fn centre(&self, (x, y): Position) -> [f64; 2] {
        [x, y].map(|tile| (f64::from(tile) + 0.5) * self.pixels_per_tile)
    }

    fn line(&mut self, from: [f64; 2], to: [f64; 2], radius: f64, color: Rgb) {
        let stamps = self.pixels_per_tile.ceil() as u32;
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
                let (dx, dy) = (f64::from(x) + 0.5 - cx, f64::from(y) + 0.5 - cy);
                if dx * dx + dy * dy <= radius * radius {
                    self.pixels[(y * self.width + x) as usize] = color;
                }
            }
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
