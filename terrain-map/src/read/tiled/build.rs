//! From a map's text to a grid, by way of its document, its walls and its terrains.

use std::path::Path;

use super::document::{Bounds, Document, Layer, LayerKind, list_tile_layers};
use super::doubts;
use super::terrains::{self, Canvas, Describer, Mark};
use super::walls::{self, Owner, Survey};
use crate::Grid;
use crate::read::{Legend, ReadError, Result, error::quoted};

/// What the caller has said of the map.
#[derive(Clone, Debug, Default)]
pub struct Choices<'a> {
    pub layer: Option<String>,
    pub legend: Option<&'a Legend>,
    pub blocked_by: Vec<String>,
    pub no_walls: bool,
    pub cost_property: Option<String>,
}

/// Gives the grid, and the warnings. `on_doubt` is given the error for a map that could be drawn
/// but not routed, and may let the reading go on.
pub fn build(
    text: &str,
    folder: &Path,
    choices: &Choices,
    on_doubt: impl Fn(ReadError) -> Result<()>,
) -> Result<(Grid, Vec<String>)> {
    let legend = choices.legend;
    let mut document = Document::read(text, folder, choices.layer.as_deref())?;
    document.tilesets.may_be_missing = legend.is_some() && choices.blocked_by.is_empty();
    if let Some(fault) = document.template_fault.take()
        && may_have_walls(&document, choices)?
    {
        on_doubt(fault)?;
    }
    let mut warnings = Vec::new();
    let cost_property = choices.cost_property.as_deref();
    if cost_property.is_some() && legend.is_some() {
        warnings.push("the legend gives the costs, so the cost property is not read".to_owned());
    } else if let Some(name) = cost_property {
        walls::check_cost_property(name, &document.tilesets)?;
    }

    let mut describer = Describer::new(&document, legend, cost_property);
    let mut canvas = Canvas::paint(&document, area_of(&document, choices)?, &mut describer)?;
    canvas.close_blocked_objects(&document, &mut describer, choices.blocked_by.len())?;
    let other_layers = close_named(&document, &mut canvas, choices, &mut warnings)?;
    if let Some(doubt) = find_doubt(&document, &canvas, &other_layers, &mut describer, choices)? {
        on_doubt(doubt)?;
    }

    let names = [&choices.blocked_by[..], &["blocked".to_owned()]].concat();
    let (grid, stray) = terrains::into_grid(canvas, describer, &names)?;
    warnings.extend(stray);
    Ok((grid, warnings))
}

/// Whether an object of which nothing is known could be a wall.
fn may_have_walls(document: &Document, choices: &Choices) -> Result<bool> {
    Ok(match choices.legend {
        _ if !choices.blocked_by.is_empty() => true,
        Some(legend) => legend.blocks_any(),
        None => (document.tilesets.tiles()?.iter())
            .any(|it| Owner::tile(it).labels().any(|it| it.blocks_tile())),
    })
}

/// The part of the map that the grid is to hold.
fn area_of(document: &Document, choices: &Choices) -> Result<Bounds> {
    let layers = || document.map.layers.iter();
    let shown = layers().filter(|it| it.is_shown).filter_map(|it| it.filled);
    // If only hidden layers have tiles, the reading goes on to ask which is the floor.
    let hidden = layers().find_map(|it| it.filled.filter(|_| choices.layer.is_none()));
    let stated = document.map.size.map(|size| Bounds::of((0, 0), size));
    let area = stated.or(shown.reduce(Bounds::union)).or(hidden);
    let area = area.ok_or_else(|| ReadError::anywhere("the map is infinite, and has no tiles"))?;
    area.size("the map").map_err(ReadError::anywhere)?;
    Ok(area)
}

/// Closes everything that has a wall's name, and gives the layers that have none.
fn close_named<'d>(
    document: &'d Document,
    canvas: &mut Canvas,
    choices: &Choices,
    warnings: &mut Vec<String>,
) -> Result<Vec<&'d Layer<'d>>> {
    let layers = document.map.layers.iter();
    let names = &choices.blocked_by;
    if names.is_empty() {
        return Ok(layers.collect());
    }
    let mut are_idle = vec![true; names.len()];
    let area = canvas.area;
    let of_layers = walls::find_named(document, area, names, &mut |places, passed, tile| {
        passed.iter().for_each(|&name| are_idle[name] = false);
        let tile = tile.filter(|_| choices.legend.is_none());
        canvas.put(places, tile.map_or(Mark::Wall(passed[0]), Mark::WallTile));
    })?;
    for (name, _) in names.iter().zip(are_idle).filter(|(_, is_idle)| *is_idle) {
        warnings.push(format!("{} closes nothing on this map", quoted(name)));
    }
    let unnamed = layers.zip(of_layers).filter(|(_, names)| names.is_empty());
    Ok(unnamed.map(|(layer, _)| layer).collect())
}

/// `layers` are those that are not named as walls.
fn find_doubt(
    document: &Document,
    canvas: &Canvas,
    layers: &[&Layer],
    describer: &mut Describer,
    choices: &Choices,
) -> Result<Option<ReadError>> {
    let map = &document.map;
    let floor = match choices.layer {
        Some(_) => None,
        None => doubts::hidden_floor(map, layers)?,
    };
    let is_ground = |it: &Layer| it.is_shown && it.kind == LayerKind::Tiles;
    let fills_empty = choices.legend.is_some_and(|it| it.numbers.empty.is_some());
    if !map.layers.iter().any(is_ground) && !fills_empty && floor.is_none() {
        let message = format!(
            "no tile layer is visible; {}",
            list_tile_layers(&map.layers)
        );
        return Err(ReadError::anywhere(message));
    }
    let given = &choices.blocked_by;
    let is_settled = choices.no_walls || given.is_empty() && choices.legend.is_some();
    let survey = Survey {
        document,
        area: canvas.area,
        given,
        has_painted_blocked: choices.layer.is_none() && choices.legend.is_none(),
        is_open: &|places| canvas.has_open(places, describer),
    };
    if !is_settled && !survey.is_conclusive()? {
        let candidates = survey.candidates()?;
        // Both are asked at once, so that one more attempt is enough.
        let mut doubts = vec![doubts::unknown_walls(map, given, &candidates)];
        doubts.extend(floor);
        let error = ReadError::of_doubts(None, doubts);
        return Ok(Some(error.with_wall_candidates(candidates.all)));
    }
    let doubt = match floor {
        None => doubts::covered(map, canvas, describer)?,
        floor => floor,
    };
    Ok(doubt.map(|it| ReadError::of_doubts(None, vec![it])))
}
