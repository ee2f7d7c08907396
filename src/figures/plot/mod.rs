//! `matplotlib`. Its Python files keep the artists, and describe a figure in plain dicts when it is
//! to be shown. Rust reads those, then chooses the limits, the ticks and the layout, and draws.

mod axes;
mod axis;
mod label;
mod layout;
mod legend;
mod markers;
mod marks;
mod natives;
mod record;
mod scale;
mod showing;
mod space;
mod ticks;

pub(super) use showing::{picture, show_followed};

use super::arguments::SHARED;
use crate::runtime::{Constant, NativeModule, Package, Result, Value, Vm};

/// What is refused by name, both in `pyplot` and among the methods of its objects.
#[rustfmt::skip]
const ABSENT: &[&str] = &[
    "add_collection", "add_gridspec", "axline", "bar3d", "barbs", "broken_barh", "canvas", "clabel",
    "clim", "connect", "contour", "contourf", "ecdf", "eventplot", "figimage", "figlegend",
    "fill_betweenx", "ginput", "GridSpec", "hexbin", "hist2d", "imread", "imsave", "inset_axes",
    "locator_params", "MaxNLocator", "MultipleLocator", "pcolor", "pcolormesh", "plot_surface",
    "plot_trisurf", "plot_wireframe", "polar", "psd", "rc_context", "rgrids", "secondary_xaxis",
    "secondary_yaxis", "specgram", "spy", "stackplot", "stairs", "stem", "streamplot",
    "subplot2grid", "subplot_mosaic", "supxlabel", "supylabel", "table", "thetagrids",
    "ticklabel_format", "tricontour", "tripcolor", "triplot", "violinplot", "voxels",
    "waitforbuttonpress", "xkcd",
];

/// A module that only gives names to some of the core's.
macro_rules! facade {
    ($name:literal: $names:literal $(, not $absent:expr)?) => {
        &NativeModule {
            source: Some(concat!("from matplotlib._core import ", $names)),
            $(absent: &$absent,)?
            ..NativeModule::new($name)
        }
    };
}

pub static PACKAGE: Package = Package {
    modules: &[
        &CORE,
        &PYPLOT,
        facade!("matplotlib": "colormaps, rc, rcParams, style, use"),
        &NativeModule {
            source: Some(include_str!("python/cm.py")),
            ..NativeModule::new("matplotlib.cm")
        },
        facade!("matplotlib.colors": "ListedColormap, Normalize, to_hex, to_rgb, to_rgba",
            not ["BASE_COLORS", "BoundaryNorm", "CSS4_COLORS", "LinearSegmentedColormap", "LogNorm", "TABLEAU_COLORS"]),
        facade!("matplotlib.lines": "Line2D"),
        facade!("matplotlib.patches": "Circle, Ellipse, Patch, Polygon, Rectangle, Wedge",
            not ["Arc", "Arrow", "FancyArrowPatch", "FancyBboxPatch", "RegularPolygon"]),
        &NativeModule::new("mpl_toolkits"),
        facade!("mpl_toolkits.mplot3d": "Axes3D"),
        facade!("mpl_toolkits.mplot3d.art3d": "Poly3DCollection"),
    ],
    ..Package::EMPTY
};

static CORE: NativeModule = NativeModule {
    functions: &[SHARED, natives::FUNCTIONS],
    constants: &[Constant::new("_ABSENT", absent_names)],
    source: Some(concat!(
        include_str!("python/values.py"),
        include_str!("python/colours.py"),
        include_str!("python/artists.py"),
        include_str!("python/text.py"),
        include_str!("python/axis.py"),
        include_str!("python/plots.py"),
        include_str!("python/charts.py"),
        include_str!("python/axes.py"),
        include_str!("python/figure.py"),
    )),
    ..NativeModule::new("matplotlib._core")
};

static PYPLOT: NativeModule = NativeModule {
    source: Some(include_str!("python/pyplot.py")),
    absent: ABSENT,
    ..NativeModule::new("matplotlib.pyplot")
};

/// Whether `pyplot` has been imported, and has this name itself or in its axes and figures.
pub fn is_of_matplotlib(vm: &Vm, name: &str) -> bool {
    let Some(pyplot) = vm.imported(PYPLOT.name) else { return false };
    let class_has = |class| match vm.global(pyplot, class) {
        Some(Value::Class(class)) => vm.lookup(class, name).is_some(),
        _ => false,
    };
    vm.global(pyplot, name).is_some() || ["Axes", "Figure"].into_iter().any(class_has)
}

fn absent_names(vm: &mut Vm) -> Result {
    let names: Vec<Value> = ABSENT.iter().map(|name| vm.new_str(name)).collect();
    Ok(vm.new_tuple(&names))
}
