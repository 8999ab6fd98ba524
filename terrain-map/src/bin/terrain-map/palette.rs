//! Colours, and choosing ones that can be told apart.

pub type Rgb = [u8; 3];

pub const ROUTE: Rgb = [230, 20, 60];
pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];

/// Points of the colour cube, each with its squared distance to the nearest colour in use.
pub struct SpareColors(Vec<(Rgb, u32)>);

impl SpareColors {
    pub fn besides(given: impl Iterator<Item = Rgb>) -> Self {
        let level = |n: u8| 60 + 40 * (n % 5);
        let colors = (0..125).map(|n| [level(n / 25), level(n / 5), level(n)]);
        let mut spare = Self(colors.map(|color| (color, u32::MAX)).collect());
        for color in given.chain([ROUTE, WHITE, BLACK]) {
            spare.avoid(color);
        }
        spare
    }

    fn avoid(&mut self, used: Rgb) {
        for (color, nearest) in &mut self.0 {
            let squares = (0..3).map(|i| u32::from(color[i].abs_diff(used[i])).pow(2));
            *nearest = squares.sum::<u32>().min(*nearest);
        }
    }

    /// The colour least like those in use.
    pub fn take(&mut self, id: u32) -> Rgb {
        match self.0.iter().max_by_key(|(_, nearest)| nearest) {
            Some(&(color, 1..)) => {
                self.avoid(color);
                color
            }
            // The cube is used up. An odd multiplier sends different ids to different colours.
            _ => {
                let [_, rgb @ ..] = id.wrapping_mul(0x9e_3779).to_be_bytes();
                rgb
            }
        }
    }
}
