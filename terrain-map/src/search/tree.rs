//! What a search has learned of each tile, in pages that are made as it gets there.

use std::{array, iter};

use super::cost::{self, Cost};
use super::moves::{self, STEPS};
use super::{Route, Tile};
use crate::Grid;
use crate::memory::{self, OutOfMemory};

/// In tiles.
const PAGE_SIDE: u32 = 16;
const PAGE_TILES: usize = (PAGE_SIDE * PAGE_SIDE) as usize;
/// In pages. With two levels, the directory of the largest grid starts at 8 KiB.
const REGION_SIDE: u32 = 32;
const REGION_PAGES: usize = (REGION_SIDE * REGION_SIDE) as usize;

const UNREACHED: Cost = Cost::MAX;
/// A link is the step toward the root, or this.
const ROOT: u8 = STEPS.len() as u8;
/// Added to a link once the tile's cost is final.
const SETTLED: u8 = 16;

/// The cheapest known way between each tile and a root: a search's start, or a flow's goals.
#[derive(Clone, Default)]
pub struct Tree {
    size: (u32, u32),
    regions_across: usize,
    regions: Vec<Option<Region>>,
    /// A tile of each page in use.
    in_use: Vec<Tile>,
    spare: Vec<Boxed>,
}

type Region = Box<[Option<Boxed>; REGION_PAGES]>;
/// Safe code can make a box that may fail only from a vector, and so only of an array.
type Boxed = Box<[Page; 1]>;

#[derive(Clone)]
struct Page {
    costs: [Cost; PAGE_TILES],
    links: [u8; PAGE_TILES],
}

fn boxed<T: Clone, const N: usize>(item: T) -> Result<Box<[T; N]>, OutOfMemory> {
    let items = memory::filled(item, N)?.try_into();
    Ok(items.unwrap_or_else(|_| unreachable!("the vector has N items")))
}

/// A tile's place in its page.
#[inline]
fn slot((x, y): Tile) -> usize {
    (y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE) as usize
}

impl Tree {
    /// Readies the tree for a search of this grid, and keeps its pages to use again.
    pub fn reset(&mut self, grid: &Grid) -> Result<(), OutOfMemory> {
        if self.regions.is_empty() {
            self.size = (grid.width(), grid.height());
            let regions = |tiles: u32| tiles.div_ceil(PAGE_SIDE * REGION_SIDE) as usize;
            self.regions_across = regions(grid.width());
            self.regions = memory::filled(None, self.regions_across * regions(grid.height()))?;
        }
        self.spare.try_reserve(self.in_use.len())?;
        while let Some(tile) = self.in_use.pop() {
            let (region, page) = self.address(tile);
            let page = self.regions[region].as_mut().and_then(|it| it[page].take());
            self.spare.extend(page);
        }
        Ok(())
    }

    /// The cost of any tile, on the grid or not, if it was reached.
    pub fn cost(&self, tile: Tile) -> Option<f64> {
        let is_on_grid = tile.0 < self.size.0 && tile.1 < self.size.1;
        let cost = is_on_grid.then(|| self.exact_cost(tile))?;
        (cost != UNREACHED).then(|| cost::to_f64(cost))
    }

    /// The next tile toward the root, from one that was reached.
    pub fn parent(&self, tile: Tile) -> Option<Tile> {
        let link = self.page(tile)?.links[slot(tile)] & !SETTLED;
        (link != ROOT).then(|| moves::after(tile, link.into()))
    }

    /// The tiles from one that was reached to its root, both included.
    pub fn way_to_root(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        iter::successors(Some(tile), |&tile| self.parent(tile))
    }

    /// The route between a tile and its root, in that order. It is written into `path`.
    pub fn route_to_root(&self, tile: Tile, mut path: Vec<Tile>) -> Option<Route> {
        let cost = self.cost(tile)?;
        path.extend(self.way_to_root(tile));
        Some(Route { path, cost })
    }

    pub fn route_from_root(&self, tile: Tile, path: Vec<Tile>) -> Option<Route> {
        let mut route = self.route_to_root(tile, path)?;
        route.path.reverse();
        Some(route)
    }

    /// Notes a cheaper way to a tile: its cost, and the step from it toward the root, if any.
    #[inline]
    pub fn record(
        &mut self,
        tile: Tile,
        cost: Cost,
        toward_root: Option<usize>,
    ) -> Result<(), OutOfMemory> {
        let page = match self.page_mut(tile) {
            Some(page) => page,
            None => self.add_page(tile)?,
        };
        page.costs[slot(tile)] = cost;
        page.links[slot(tile)] = toward_root.map_or(ROOT, |step| step as u8);
        Ok(())
    }

    /// Makes a recorded tile's cost final and gives it, unless it was final already.
    #[inline]
    pub fn settle(&mut self, tile: Tile) -> Option<Cost> {
        let page = self.page_mut(tile)?;
        let link = &mut page.links[slot(tile)];
        let is_new = *link & SETTLED == 0;
        *link |= SETTLED;
        is_new.then(|| page.costs[slot(tile)])
    }

    /// The costs of the tiles that the [`STEPS`] lead to. Those off the grid mean nothing.
    #[inline]
    pub fn costs_around(&self, tile: Tile) -> [Cost; 8] {
        let is_inner = |n: u32| (1..PAGE_SIDE - 1).contains(&(n % PAGE_SIDE));
        match self.page(tile) {
            Some(page) if is_inner(tile.0) && is_inner(tile.1) => STEPS.map(|(dx, dy)| {
                let offset = dy * PAGE_SIDE as i32 + dx;
                page.costs[slot(tile).wrapping_add_signed(offset as isize) % PAGE_TILES]
            }),
            _ => array::from_fn(|step| self.exact_cost(moves::after(tile, step))),
        }
    }

    #[inline]
    fn exact_cost(&self, tile: Tile) -> Cost {
        self.page(tile).map_or(UNREACHED, |it| it.costs[slot(tile)])
    }

    /// The place of a tile's region in the directory, and of its page in the region.
    #[inline]
    fn address(&self, (x, y): Tile) -> (usize, usize) {
        let x = x / PAGE_SIDE;
        let y = y / PAGE_SIDE;
        let region = (y / REGION_SIDE) as usize * self.regions_across + (x / REGION_SIDE) as usize;
        let page = y % REGION_SIDE * REGION_SIDE + x % REGION_SIDE;
        (region, page as usize)
    }

    #[inline]
    fn page(&self, tile: Tile) -> Option<&Page> {
        let (region, page) = self.address(tile);
        self.regions.get(region)?.as_ref()?[page].as_ref()?.first()
    }

    #[inline]
    fn page_mut(&mut self, tile: Tile) -> Option<&mut Page> {
        let (region, page) = self.address(tile);
        self.regions.get_mut(region)?.as_mut()?[page]
            .as_mut()?
            .first_mut()
    }

    #[cold]
    fn add_page(&mut self, tile: Tile) -> Result<&mut Page, OutOfMemory> {
        let fresh = match self.spare.pop() {
            Some(mut page) => {
                page[0].costs.fill(UNREACHED);
                page
            }
            None => boxed(Page {
                costs: [UNREACHED; PAGE_TILES],
                links: [ROOT; PAGE_TILES],
            })?,
        };
        memory::push(&mut self.in_use, tile)?;
        let (region, page) = self.address(tile);
        let region = match &mut self.regions[region] {
            Some(region) => region,
            absent => absent.insert(boxed(None)?),
        };
        Ok(&mut region[page].insert(fresh)[0])
    }
}
