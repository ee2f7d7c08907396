//! Follow the lady: three cards on three spots, swapped at random, and one of them to find.

use std::convert::Infallible;
use std::fmt;

use super::hasard::Hasard;

/// The name of a card that was given none.
pub const VALET: &str = "Valet";
/// The name of the card to find.
pub const DAME: &str = "Dame de coeur";

/// A card. As the two jacks share a name, a game tells cards apart by identity.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Carte {
    pub nom: String,
}

impl Carte {
    pub fn new(nom: impl Into<String>) -> Self {
        Self { nom: nom.into() }
    }
}

impl Default for Carte {
    fn default() -> Self {
        Self::new(VALET)
    }
}

impl fmt::Display for Carte {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.nom)
    }
}

/// A spot on the table, named by an `N`, with room for one card `C`.
///
/// ```
/// use pupitre::models::bonneteau::{Carte, Emplacement};
///
/// let mut gauche = Emplacement::new("gauche");
/// assert!(gauche.poser(Carte::new("Roi")));
/// assert!(!gauche.poser(Carte::default()));
/// assert_eq!(gauche.to_string(), "gauche : Roi");
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Emplacement<N, C> {
    pub nom: N,
    pub carte: Option<C>,
}

impl<N, C> Emplacement<N, C> {
    pub const fn new(nom: N) -> Self {
        Self { nom, carte: None }
    }

    pub fn est_vide(&self) -> bool {
        self.carte.is_none()
    }

    /// Lays the card if the spot is free, and says whether it was.
    pub fn poser(&mut self, carte: C) -> bool {
        let libre = self.est_vide();
        if libre {
            self.carte = Some(carte);
        }
        libre
    }

    pub fn enlever(&mut self) -> Option<C> {
        self.carte.take()
    }
}

impl<N: fmt::Display, C: fmt::Display> fmt::Display for Emplacement<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.carte {
            Some(carte) => write!(f, "{} : {carte}", self.nom),
            None => write!(f, "{} : vide", self.nom),
        }
    }
}

/// The handout's 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Gauche,
    Milieu,
    Droit,
}

impl Place {
    pub const ALL: [Self; 3] = [Self::Gauche, Self::Milieu, Self::Droit];

    pub const fn nom(self) -> &'static str {
        match self {
            Self::Gauche => "gauche",
            Self::Milieu => "milieu",
            Self::Droit => "droit",
        }
    }

    /// The name of the card that a new game lays here.
    pub const fn carte_initiale(self) -> &'static str {
        match self {
            Self::Gauche => DAME,
            Self::Milieu | Self::Droit => VALET,
        }
    }

    #[inline]
    pub fn au_hasard(hasard: &mut Hasard) -> Self {
        Self::ALL[hasard.below(3)]
    }

    /// Two different places, all pairs being equally likely.
    #[inline]
    pub fn paire_au_hasard(hasard: &mut Hasard) -> [Self; 2] {
        [[Self::Gauche, Self::Milieu], [Self::Gauche, Self::Droit], [Self::Milieu, Self::Droit]]
            [hasard.below(3)]
    }
}

/// Access to spots and cards, wherever they are kept. The provided methods are the game's rules.
pub trait Table {
    /// Designates a spot.
    type Emplacement: Copy;
    /// Designates a card: two are equal when they are the very same card.
    type Carte: PartialEq;
    /// Why a spot could not be reached.
    type Error;

    fn emplacement(&mut self, place: Place) -> Result<Self::Emplacement, Self::Error>;

    fn cible(&mut self) -> Result<Self::Carte, Self::Error>;

    fn regarder(
        &mut self,
        emplacement: Self::Emplacement,
    ) -> Result<Option<Self::Carte>, Self::Error>;

    fn enlever(
        &mut self,
        emplacement: Self::Emplacement,
    ) -> Result<Option<Self::Carte>, Self::Error>;

    fn poser(
        &mut self,
        emplacement: Self::Emplacement,
        carte: Self::Carte,
    ) -> Result<bool, Self::Error>;

    /// Swapping a spot with itself moves nothing.
    #[inline]
    fn echanger(&mut self, a: Self::Emplacement, b: Self::Emplacement) -> Result<(), Self::Error> {
        let (de_a, de_b) = (self.enlever(a)?, self.enlever(b)?);
        if let Some(carte) = de_b {
            self.poser(a, carte)?;
        }
        if let Some(carte) = de_a {
            self.poser(b, carte)?;
        }
        Ok(())
    }

    #[inline]
    fn echanger_places(&mut self, [a, b]: [Place; 2]) -> Result<(), Self::Error> {
        let (a, b) = (self.emplacement(a)?, self.emplacement(b)?);
        self.echanger(a, b)
    }

    fn choisir(&mut self, emplacement: Self::Emplacement) -> Result<bool, Self::Error> {
        Ok(self.regarder(emplacement)? == Some(self.cible()?))
    }
}

/// A game, played through [`Table`]. Each card goes by the place where it started.
///
/// ```
/// use pupitre::models::bonneteau::{Jeu, Place, Table};
///
/// let mut jeu = Jeu::new();
/// let Ok(()) = jeu.echanger(Place::Gauche, Place::Droit);
/// assert_eq!(jeu.choisir(Place::Droit), Ok(true));
/// assert_eq!(jeu.to_string(), "gauche : Valet\nmilieu : Valet\ndroit : Dame de coeur");
/// ```
#[derive(Clone, Debug)]
pub struct Jeu {
    emplacements: [Emplacement<Place, Place>; 3],
}

impl Jeu {
    /// Where the card to find starts.
    pub const CIBLE: Place = Place::Gauche;

    pub fn new() -> Self {
        Self {
            emplacements: Place::ALL.map(|place| Emplacement { nom: place, carte: Some(place) }),
        }
    }

    /// Swaps two different spots taken at random, and tells which.
    #[inline]
    pub fn melanger(&mut self, hasard: &mut Hasard) -> [Place; 2] {
        let paire = Place::paire_au_hasard(hasard);
        let Ok(()) = self.echanger_places(paire);
        paire
    }

    /// The name of the card that lies at `place`.
    pub fn nom_de_la_carte(&self, place: Place) -> Option<&'static str> {
        self.emplacements[place as usize].carte.map(Place::carte_initiale)
    }
}

impl Default for Jeu {
    fn default() -> Self {
        Self::new()
    }
}

impl Table for Jeu {
    type Emplacement = Place;
    type Carte = Place;
    type Error = Infallible;

    fn emplacement(&mut self, place: Place) -> Result<Place, Infallible> {
        Ok(place)
    }

    fn cible(&mut self) -> Result<Place, Infallible> {
        Ok(Self::CIBLE)
    }

    fn regarder(&mut self, place: Place) -> Result<Option<Place>, Infallible> {
        Ok(self.emplacements[place as usize].carte)
    }

    fn enlever(&mut self, place: Place) -> Result<Option<Place>, Infallible> {
        Ok(self.emplacements[place as usize].enlever())
    }

    fn poser(&mut self, place: Place, carte: Place) -> Result<bool, Infallible> {
        Ok(self.emplacements[place as usize].poser(carte))
    }
}

impl fmt::Display for Jeu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = Place::ALL
            .map(|place| Emplacement { nom: place.nom(), carte: self.nom_de_la_carte(place) });
        write!(f, "{}\n{}\n{}", lines[0], lines[1], lines[2])
    }
}

/// The handout's experiment: a new game, 100 shuffles, then a choice at random. Was it a win?
pub fn experience(hasard: &mut Hasard) -> bool {
    let mut jeu = Jeu::new();
    for _ in 0..100 {
        jeu.melanger(hasard);
    }
    let Ok(gagne) = jeu.choisir(Place::au_hasard(hasard));
    gagne
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winners(jeu: &mut Jeu) -> Vec<Place> {
        Place::ALL.into_iter().filter(|&place| jeu.choisir(place) == Ok(true)).collect()
    }

    #[test]
    fn swapping_a_spot_with_itself_moves_nothing() {
        let mut jeu = Jeu::new();
        let Ok(()) = jeu.echanger(Place::Gauche, Place::Gauche);
        assert_eq!(jeu.to_string(), Jeu::new().to_string());
    }

    #[test]
    fn a_card_can_be_swapped_with_an_empty_spot() {
        let mut jeu = Jeu::new();
        let Ok(_) = jeu.enlever(Place::Milieu);
        let Ok(()) = jeu.echanger(Place::Gauche, Place::Milieu);
        assert_eq!(jeu.to_string(), "gauche : vide\nmilieu : Dame de coeur\ndroit : Valet");
    }

    #[test]
    fn the_lady_follows_the_swaps() {
        let (mut jeu, mut hasard, mut dame) = (Jeu::new(), Hasard::new(1), Jeu::CIBLE);
        for _ in 0..200 {
            let [a, b] = jeu.melanger(&mut hasard);
            assert_ne!(a, b);
            dame = [(a, b), (b, a)]
                .into_iter()
                .find(|&(from, _)| from == dame)
                .map_or(dame, |(_, to)| to);
            assert_eq!(winners(&mut jeu), [dame]);
        }
    }

    #[test]
    fn a_random_choice_wins_one_game_in_three() {
        let mut hasard = Hasard::new(1);
        let wins = (0..3000).filter(|_| experience(&mut hasard)).count();
        assert!((920..1080).contains(&wins), "{wins}");
    }
}
