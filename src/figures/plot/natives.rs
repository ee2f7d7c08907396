//! What the Python files of `matplotlib` call.

use super::layout::Figure;
use super::record::{Datum, Read};
use super::showing::{self, OVERFLOW, draw};
use crate::draw::canvas::Colour;
use crate::figures::arguments::{each, params, text};
use crate::figures::display::Format;
use crate::figures::gallery::{self, Latest};
use crate::runtime::{Args, Native, Param, Result, VALUE_BYTES, Value, Vm};

const MARGIN: f64 = 10.0;

pub static FUNCTIONS: &[Native] = &[
    // `is_wanted` says that it is to be shown when the entry ends.
    Native::function("_note", params!(figure is_wanted), |vm, args| {
        gallery::note(vm, Latest::Plot(args[0]));
        if vm.truth(args[1])? {
            showing::follow(vm, args[0])?;
        }
        Ok(Value::None)
    }),
    Native::function("_show", params!(figure), |vm, args| {
        showing::show(vm, args[0]).map(|()| Value::None)
    }),
    // Says whether anyone has seen it.
    Native::function("_show_frame", params!(figure), |vm, args| {
        showing::show_frame(vm, args[0]).map(Value::from)
    }),
    Native::function("_encode", params!(description png_scale is_cropped), encode),
    Native::function("_survey", params!(description rank direction), survey),
    Native::function("_floats", params!(numbers), floats),
    Native::function("_tally", params!(numbers weights edges), tally),
    Native::function("_colormap_names", &[], |vm, _| {
        let names = colormaps().map(|(name, _)| vm.new_str(name)).collect();
        Ok(vm.new_list(names))
    }),
    Native::function("_colormap", params!(name), colormap),
    Native::function("_shades", params!(numbers low high table), shades),
];

fn encode(vm: &mut Vm, args: &Args) -> Result {
    let mut canvas = draw(vm, args[0])?;
    if vm.truth(args[2])? {
        let drawn = canvas.bounds().and_then(|it| it.within(canvas.view.grown(OVERFLOW)));
        canvas.view = drawn.map_or(canvas.view, |drawn| drawn.grown(MARGIN));
    }
    let format = Option::read(vm, args[1])?.map_or(Format::Svg, Format::Png);
    format.encode(vm, &canvas).map(|bytes| vm.new_bytes(bytes))
}

/// The two limits of an axis, then its ticks, then their texts.
fn survey(vm: &mut Vm, args: &Args) -> Result {
    let figure = Figure::read(vm, args[0])?;
    let (rank, direction) = (u32::read(vm, args[1])? as usize, u32::read(vm, args[2])? as usize);
    let found = figure.plots.iter().zip(figure.views()).nth(rank);
    let Some((plot, view)) = found.filter(|(plot, _)| direction < plot.axes.len()) else {
        return Ok(Value::None);
    };
    let scale =
        view.scales.get(direction).copied().unwrap_or_else(|| plot.scale(direction, &figure.plots));
    let ticks =
        plot.rulers(view).into_iter().nth(direction).map_or(Vec::new(), |it| it.ticks.major);
    let values = vm.new_list(ticks.iter().map(|tick| tick.value.into()).collect());
    let texts = ticks.iter().map(|tick| vm.new_str(&tick.text)).collect();
    let parts = [vm.new_tuple(&[scale.start.into(), scale.end.into()]), values, vm.new_list(texts)];
    Ok(vm.new_tuple(&parts))
}

/// A list of floats, with NaN for `None`. It is `None` if an item is not a plain number.
fn floats(vm: &mut Vm, args: &Args) -> Result {
    let list = vm.empty_list();
    let has_other = vm.any(args[0], |vm, item| {
        let number = match vm.as_number(item) {
            Some(number) => number.to_float()?,
            None if item.is_none() => f64::NAN,
            None => return Ok(true),
        };
        vm.push(list, number.into());
        Ok(false)
    })?;
    Ok(if has_other { Value::None } else { Value::List(list) })
}

/// The weight that falls between each two edges. The last edge belongs to the last bin.
fn tally(vm: &mut Vm, args: &Args) -> Result {
    let (weights, edges) = (Vec::<f64>::read(vm, args[1])?, Vec::<f64>::read(vm, args[2])?);
    vm.check_room(edges.len().saturating_mul(VALUE_BYTES))?;
    let mut totals = vec![0.0; edges.len().saturating_sub(1)];
    let mut weights = weights.into_iter();
    vm.for_each(args[0], |vm, number| {
        let (number, weight) = (vm.expect_float(number)?, weights.next().unwrap_or(1.0));
        let after = edges.partition_point(|&edge| edge <= number)
            - usize::from(edges.last() == Some(&number));
        if let Some(total) = after.checked_sub(1).and_then(|bin| totals.get_mut(bin)) {
            *total += weight;
        }
        Ok(())
    })?;
    Ok(vm.new_list(totals.into_iter().map(Value::from).collect()))
}

/// Each name, with colours that are evenly spread from one end to the other.
fn colormaps() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../../data/colormaps.txt").lines().filter_map(|line| line.split_once(' '))
}

/// The four bytes of each of its 256 colours, or `None` if there is no such map.
fn colormap(vm: &mut Vm, args: &Args) -> Result {
    let name = text(vm, args[0])?;
    let Some((_, stops)) = colormaps().find(|(known, _)| *known == name) else {
        return Ok(Value::None);
    };
    let stops = Vec::from_iter(stops.split(' ').filter_map(Colour::from_digits));
    let colours = (0..=u8::MAX).flat_map(|level| {
        let place = f64::from(level) / 255.0 * (stops.len() - 1) as f64;
        stops[place as usize]
            .towards(stops[(place.ceil() as usize).min(stops.len() - 1)], place.fract())
            .channels()
    });
    Ok(vm.new_bytes(colours.collect()))
}

/// The four bytes of each number, from a table of colours that is spread from `low` to `high`.
fn shades(vm: &mut Vm, args: &Args) -> Result {
    let (low, high) = (f64::read(vm, args[1])?, f64::read(vm, args[2])?);
    let table = vm.expect_bytes(args[3])?.as_chunks::<4>().0.to_vec();
    let shades = each(vm, args[0], |vm, number| {
        let Datum(number) = Datum::read(vm, number)?;
        let share = if high == low { 0.0 } else { (number - low) / (high - low) };
        let rank = ((share * table.len() as f64) as usize).min(table.len().saturating_sub(1));
        Ok(table.get(rank).copied().filter(|_| !number.is_nan()).unwrap_or_default())
    })?;
    Ok(vm.new_bytes(shades.into_flattened()))
}
