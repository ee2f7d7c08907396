from matplotlib._core import _colormap_names, _define, get_cmap

for _name in [*_colormap_names(), "tab10"]:
    _define(_name, get_cmap(_name))
    _define(f"{_name}_r", get_cmap(f"{_name}_r"))
