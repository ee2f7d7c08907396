"""Des courbes et des diagrammes. Voir aussi `aide figures`.

>>> import matplotlib.pyplot as plt
>>> courbe = plt.plot([1, 2, 3], [1, 4, 9], "ro-", label="carré")
>>> plt.show()
"""

import time as _time

from matplotlib import _core
from matplotlib._core import (
    Axes, Circle, Figure, Line2D, Normalize, Polygon, Rectangle, Text, cm, colormaps, get_cmap, rc, rcParams, style,
)

# By number, with the current one last.
_figures = {}


def plot(*args, **options):
    """Trace une courbe : plot(x, y), ou plot(x, y, "ro--", label="nom")."""
    return gca().plot(*args, **options)


def scatter(x, y, *args, **options):
    """Trace un nuage de points, de tailles s=… et de couleurs c=…."""
    return gca().scatter(x, y, *args, **options)


def bar(x, height, *args, **options):
    """Trace un diagramme en barres ; barh les couche."""
    return gca().bar(x, height, *args, **options)


def hist(x, *args, **options):
    """Trace un histogramme, en bins=10 classes."""
    return gca().hist(x, *args, **options)


def pie(x, *args, **options):
    """Trace un diagramme circulaire : pie(parts, labels=noms, autopct="%.0f %%")."""
    return gca().pie(x, *args, **options)


def imshow(X, *args, **options):
    """Montre une image, ou une liste de listes de nombres."""
    return gca().imshow(X, *args, **options)


def title(label, *args, **options):
    """Donne un titre au graphique ; xlabel et ylabel en donnent aux axes."""
    return gca().set_title(label, *args, **options)


def text(x, y, s, *args, **options):
    """Écrit le texte s en un point."""
    return gca().text(x, y, s, *args, **options)


def legend(*args, **options):
    """Ajoute la légende, faite des label=… des tracés."""
    return gca().legend(*args, **options)


def grid(*args, **options):
    """Ajoute un quadrillage."""
    return gca().grid(*args, **options)


def axis(*args, **options):
    """Choisit les quatre bornes, ou "equal" pour un repère orthonormé, ou "off"."""
    return gca().axis(*args, **options)


def savefig(fname, *args, **options):
    """Enregistre la figure dans un fichier .svg ou .png."""
    return gcf().savefig(fname, *args, **options)


def figure(num=None, figsize=None, dpi=None, *, clear=False, **options):
    """Commence une autre figure, dont figsize=(largeur, hauteur) donne la taille en pouces."""
    known = [number for number, it in _figures.items() if num is not None and num in (it, number, it._name)]
    number = known[0] if known else num if isinstance(num, int) else max(_figures, default=0) + 1
    chosen = _figures[number] = _figures.pop(number, None) or Figure(figsize, dpi, **options)
    if not known:
        chosen.number, chosen._name = number, num
    elif clear:
        chosen.clear()
    chosen._touch()
    return chosen


def gcf():
    return next(reversed(_figures.values()), None) or figure()


def gca():
    """Les axes courants, qui ont des méthodes : gca().set_aspect("equal")."""
    return gcf().gca()


def sca(ax):
    figure(ax.figure).sca(ax)


def get_fignums():
    return sorted(_figures)


def subplot(*args, **options):
    """Passe à une case d'une grille de graphiques : subplot(lignes, colonnes, numéro)."""
    place = _core._subplot_cells(args)
    same = [it for it in gcf().axes if it._place | {"part": (0, 1)} == place and not options]
    gcf().sca(same[0] if same else gcf().add_subplot(*args, **options))
    return gca()


def subplots(nrows=1, ncols=1, *, sharex=False, sharey=False, squeeze=True, subplot_kw=None, **options):
    """Donne une nouvelle figure et ses axes : fig, (gauche, droite) = subplots(1, 2)."""
    new = figure(**options)
    return new, new.subplots(nrows, ncols, sharex=sharex, sharey=sharey, squeeze=squeeze, subplot_kw=subplot_kw)


def axes(arg=None, **options):
    return gcf().add_subplot(**options) if arg is None else gcf().add_axes(arg, **options)


def close(fig=None):
    everything = list(_figures.items())
    for number, it in everything[-1:] if fig is None else everything:
        if fig in (None, "all", it, number, it._name):
            del _figures[number]


def show(*, block=None):
    """Montre les figures, sans attendre. Ce qui est tracé ensuite va dans une nouvelle."""
    shown = [_figures[number] for number in get_fignums()]
    if Figure._is_interactive or block is False:
        return draw()
    close("all")
    for it in shown:
        it.show()


def draw():
    if _figures:
        _core._note(gcf(), True)


def pause(interval):
    if _figures and _core._show_frame(gcf()):
        _time.sleep(interval)


def ion():
    Figure._is_interactive = True


def ioff():
    Figure._is_interactive = False


def _start_afresh():
    close("all")
    ioff()


def xlim(*args, **options):
    """Choisit les bornes de l'axe des abscisses ; de même ylim. Sans argument, les donne."""
    return gca().set_xlim(*args, **options) if args or options else gca().get_xlim()


def ylim(*args, **options):
    return gca().set_ylim(*args, **options) if args or options else gca().get_ylim()


def _ticks(axis, ticks, labels, looks):
    if ticks is not None:
        texts = axis.set_ticks(ticks, labels, **looks)
        return axis.get_ticklocs(), texts
    axis._numbers.set(**looks)
    _, values, texts = axis._survey()
    return _core._Array(values), [Text(value, 0, text) for value, text in zip(values, texts)]


def xticks(ticks=None, labels=None, **looks):
    """Choisit les graduations et leurs textes ; de même yticks."""
    return _ticks(gca().xaxis, ticks, labels, looks)


def yticks(ticks=None, labels=None, **looks):
    return _ticks(gca().yaxis, ticks, labels, looks)


def matshow(A, fignum=None, **options):
    return figure(fignum, (4.8, 4.8)).gca().matshow(A, **options)


def gray():
    rcParams["image.cmap"] = "gray"


def setp(artists, **options):
    for artist in _core._many(artists):
        artist.set(**options)


def _forward(owner, name, method):
    def function(*args, **options):
        return getattr(owner(), method)(*args, **options)

    function.__name__ = function.__qualname__ = name
    _core._define(name, function)


for _name in """annotate arrow autoscale axhline axhspan axvline axvspan bar_label barh boxplot cla errorbar fill
    fill_between hlines loglog margins minorticks_on quiver semilogx semilogy step tick_params twinx vlines""".split():
    _forward(gca, _name, _name)
for _name in "xlabel ylabel xscale yscale".split():
    _forward(gca, _name, f"set_{_name}")
for _name in "clf colorbar subplots_adjust suptitle tight_layout".split():
    _forward(gcf, _name, _name)
_forward(gca, "box", "set_frame_on")
_forward(gcf, "figtext", "text")
