//! Where the ticks of an axis go and what they say, as matplotlib chooses them.

use super::scale::{Scale, span_of};

const MOST_INTERVALS: f64 = 9.0;

#[derive(Default)]
pub struct Ticks {
    pub major: Vec<Tick>,
    pub minor: Vec<Tick>,
    /// What to multiply the numbers by, and what to add to them: `1e6`, `+2e3`.
    pub note: String,
}

pub struct Tick {
    pub value: f64,
    pub text: String,
}

impl Ticks {
    /// `room` is how many labels would fit.
    pub fn chosen(scale: Scale, room: f64, wants_minor: bool) -> Self {
        let room = room.floor().clamp(1.0, MOST_INTERVALS);
        if let Some(base) = scale.base {
            return logarithmic(scale, base, room.max(2.0) as i32);
        }
        let step = step(scale, room);
        let mut ticks = Self::numbered(scale, multiples(scale, step), step);
        if wants_minor {
            let is_of_two = (step / 10_f64.powf(step.log10().floor()) - 2.0).abs() < 1e-6;
            let between = multiples(scale, step / if is_of_two { 4.0 } else { 5.0 }).into_iter();
            let between = between.filter(|it| (it / step - (it / step).round()).abs() > 0.01);
            ticks.minor = between.map(|value| Tick { value, text: String::new() }).collect();
        }
        ticks
    }

    /// Those that the program has asked for.
    pub fn given(scale: Scale, values: &[f64], texts: Option<&[String]>) -> Self {
        let mut ticks = match (texts, scale.base) {
            (None, None) => {
                let values = values.iter().copied().filter(|&it| scale.shows(it)).collect();
                Self::numbered(scale, values, 0.0)
            }
            (None, Some(base)) => {
                let tick = |&value: &f64| Tick { value, text: as_power(value, base) };
                Self { major: values.iter().map(tick).collect(), ..Self::default() }
            }
            (Some(texts), _) => {
                let texts = texts.iter().cloned().chain(std::iter::repeat(String::new()));
                let ticks = values.iter().zip(texts).map(|(&value, text)| Tick { value, text });
                Self { major: ticks.collect(), ..Self::default() }
            }
        };
        ticks.major.retain(|tick| scale.shows(tick.value));
        ticks
    }

    /// All get the same number of decimals: the fewest that tell them apart.
    fn numbered(scale: Scale, values: Vec<f64>, step: f64) -> Self {
        let Some((low, high)) = span_of(values.iter().copied()) else { return Self::default() };
        let offset = offset(low, high);
        let size = if offset == 0.0 { low.abs().max(high.abs()) } else { scale.length() };
        let exponent =
            Some(size.log10().floor()).filter(|it| it.is_finite() && !(-4.0..6.0).contains(it));
        let unit = 10_f64.powf(exponent.unwrap_or(0.0));
        let shown = Vec::from_iter(values.iter().map(|value| (value - offset) / unit));
        let extent = if high > low { high - low + step } else { scale.length() } / unit;
        let tolerance = 1e-3 * 10_f64.powf(extent.log10().floor());
        let suffices = |&decimals: &i32| {
            let grain = 10_f64.powi(decimals);
            shown.iter().all(|it| (it - (it * grain).round() / grain).abs() < tolerance)
        };
        let decimals = (0..15).find(suffices).unwrap_or(15) as usize;
        let text =
            |it: f64| signed(format!("{:.decimals$}", if it.abs() < 1e-8 { 0.0 } else { it }));
        let ticks = values.iter().zip(&shown).map(|(&value, &it)| Tick { value, text: text(it) });
        let mut note = exponent.map_or(String::new(), |exponent| format!("1e{exponent}"));
        if offset != 0.0 {
            let rounded: f64 = format!("{offset:.10e}").parse().unwrap_or(offset);
            note += &format!("{rounded:+e}");
        }
        Self { major: ticks.collect(), minor: Vec::new(), note: signed(note) }
    }
}

/// The smallest round step that makes at most so many intervals, yet at least two ticks.
fn step(scale: Scale, intervals: f64) -> f64 {
    const ROUND: [f64; 9] = [0.1, 0.2, 0.25, 0.5, 1.0, 2.0, 2.5, 5.0, 10.0];
    let least = scale.length() / intervals;
    let steps = ROUND.map(|it| it * 10_f64.powf(least.log10().floor()));
    let widest = steps.iter().position(|&step| step >= least).unwrap_or(ROUND.len() - 1);
    let mut narrowing = steps[..=widest].iter().copied().rev();
    narrowing.find(|&step| multiples(scale, step).len() >= 2).unwrap_or(steps[0])
}

fn multiples(scale: Scale, step: f64) -> Vec<f64> {
    const MOST: u32 = 200;
    let first = (scale.span().0 / step).floor();
    let all = (0..MOST).map(|index| (first + f64::from(index)) * step + 0.0);
    all.filter(|&value| scale.shows(value)).collect()
}

/// The leading digits that all the numbers share, if there are four or more.
fn offset(low: f64, high: f64) -> f64 {
    if low == high || (low..=high).contains(&0.0) {
        return 0.0;
    }
    let (near, far) = (low.abs().min(high.abs()), low.abs().max(high.abs()));
    let unit_over = |gap: f64| {
        let units = (0..20).map(|down| 10_f64.powf(far.log10().ceil() - f64::from(down)));
        let mut differing = units.filter(|unit| (far / unit).floor() - (near / unit).floor() > gap);
        differing.next().map_or(f64::INFINITY, |unit| unit * 10.0)
    };
    // Numbers on both sides of a round one share no digit, and are close all the same.
    let unit = Some(unit_over(0.0)).filter(|unit| (far - near) / unit > 0.01);
    let unit = unit.unwrap_or_else(|| unit_over(1.0));
    let leading = (far / unit).floor();
    if leading >= 1000.0 { (leading * unit).copysign(low) } else { 0.0 }
}

fn logarithmic(scale: Scale, base: f64, room: i32) -> Ticks {
    let (low, high) = scale.span();
    let power = |it: f64| it.log(base).clamp(-1100.0, 1100.0);
    let (first, last) = ((power(low) - 1e-9).ceil() as i32, (power(high) + 1e-9).floor() as i32);
    let count = last - first + 1;
    let stride = count / (room + 1) + 1;
    let powers = (first..=last).filter(|exponent| exponent % stride == 0).map(|it| base.powi(it));
    let mut ticks = Ticks::given(scale, &Vec::from_iter(powers), None);
    if base == 10.0 && stride == 1 {
        let decade =
            |exponent| (2..10).map(move |digit| (digit, f64::from(digit) * base.powi(exponent)));
        let is_told =
            |digit| count <= 1 && (scale.length() <= 0.4 || [2, 3, 4, 6].contains(&digit));
        let between = (first - 1..=last).flat_map(decade).filter(|it| scale.shows(it.1));
        let text =
            |digit, value| if is_told(digit) { as_power(value, base) } else { String::new() };
        ticks.minor =
            between.map(|(digit, value)| Tick { value, text: text(digit, value) }).collect();
    }
    if ticks.major.len() + ticks.minor.len() < 2 {
        return Ticks::chosen(Scale { base: None, ..scale }, room.into(), false);
    }
    ticks
}

/// `10³`, `2×10⁻¹`
fn as_power(value: f64, base: f64) -> String {
    let exponent = (value.log(base) + 1e-9).floor();
    let factor = (value / base.powf(exponent) * 1e4).round() / 1e4;
    let raise = |sign: char| sign.to_digit(10).and_then(|it| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(it as usize));
    let exponent: String =
        (exponent as i32).to_string().chars().map(|it| raise(it).unwrap_or('⁻')).collect();
    if factor == 1.0 { format!("{base}{exponent}") } else { format!("{factor}×{base}{exponent}") }
}

fn signed(number: String) -> String {
    number.replace('-', "−")
}
