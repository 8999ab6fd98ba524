//! Finding the positions of everything that passes a test, such as having a name.

use std::{ops::Range, rc::Rc};

use super::names::{Label, Owner};
use super::tester::{Test, Tester};
use super::{lists::nothing_has, shapes::Placer};
use crate::memory;
use crate::read::tiled::document::{Bounds, Document};
use crate::read::{NUMBER_BITS, ReadError, Result, terrains::ByNumber};

/// Takes a run of positions in one row, and the tests that what closes it has passed, in order. If
/// that is a tile of a tile layer and passed them itself, it takes its number too.
type Close<'a> = &'a mut dyn FnMut(Range<usize>, &[usize], Option<u32>);

/// Shows `close` what lies in the area, of whatever passes a test.
///
/// `test` is asked of the labels of each layer, each object with its template and tile, and each
/// tile that is seen or shown. `on_fault` may forgive an object that cannot be placed. The result
/// is the tests that each layer passes, by itself or by a group around it.
pub fn find(
    document: &Document,
    area: Bounds,
    test: Test,
    close: Close,
    mut on_fault: impl FnMut(ReadError) -> Result<()>,
) -> Result<Vec<Vec<usize>>> {
    let layers = &document.map.layers;
    let mut tester = Tester::new(test);
    let mut of_layers: Vec<Vec<usize>> = memory::with_capacity(layers.len())?;
    for layer in layers {
        let inherited = layer.group.map_or(&[][..], |group| &of_layers[group]);
        of_layers.push(tester.layer(Owner::layer(layer, layers), inherited));
    }
    let mut placer = Placer::new(document, area);
    let mut of_tiles = ByNumber::<Rc<[usize]>>::default();
    for (layer, of_layer) in layers.iter().zip(&of_layers) {
        document.map.for_each_tile(layer, |x, y, gid| {
            let number = gid & NUMBER_BITS;
            if !of_layer.is_empty() {
                placer.tile(layer, [x, y], gid, &mut |it| close(it, of_layer, None))?;
            }
            if layer.is_seen || layer.is_shown {
                let of_tile = of_tiles.get_or_try_insert(number, || {
                    Ok(tester.tile(document.tilesets.find(number)?).into())
                })?;
                if !of_tile.is_empty() {
                    placer.tile(layer, [x, y], gid, &mut |it| {
                        close(it, &of_tile, Some(number))
                    })?;
                }
            }
            Ok(())
        })?;
        for object in &layer.objects {
            let passed = tester.object(object, &document.tilesets, of_layer)?;
            if !passed.is_empty() {
                let placed = placer.object(layer, object, &mut |it| close(it, &passed, None));
                placed.or_else(&mut on_fault)?;
            }
        }
    }
    Ok(of_layers)
}

/// Like [`find`], with a test for each name. Fails if nothing has one of them.
pub fn find_named(
    document: &Document,
    area: Bounds,
    names: &[String],
    close: Close,
) -> Result<Vec<Vec<usize>>> {
    let mut are_found = vec![false; names.len()];
    let test = &mut |label: &Label| {
        let passed = label.matching(names);
        passed.iter().for_each(|&it| are_found[it] = true);
        passed
    };
    let of_layers = find(document, area, test, close, Err)?;
    for (name, _) in names.iter().zip(are_found).filter(|it| !it.1) {
        let tiles = document.tilesets.tiles()?;
        let mut labels = tiles.iter().flat_map(|it| Owner::tile(it).labels());
        if !labels.any(|it| it.is(name)) {
            return Err(nothing_has(name, &document.map.layers, &tiles));
        }
    }
    Ok(of_layers)
}
