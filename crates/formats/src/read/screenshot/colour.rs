//! Colours, and how far apart they are.

/// Red, green and blue.
pub(in crate::read) type Colour = [u8; 3];

/// Colours no further apart than this are one colour, blurred by compression or by a neighbour's glow.
pub(super) const ALIKE: u8 = 16;

/// The greatest difference in any channel.
pub(super) fn distance(a: Colour, b: Colour) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// Luma by ITU-R BT.601, from 0 to 255.
pub(in crate::read) fn brightness(colour: Colour) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    ((77 * red + 150 * green + 29 * blue) >> 8) as u8
}

/// The Euclidean distance in YCbCr, which follows the eye better than [`distance`].
pub(in crate::read) fn difference(a: Colour, b: Colour) -> f64 {
    let [red, _, blue] = [0, 1, 2].map(|channel| f64::from(a[channel]) - f64::from(b[channel]));
    let luma = f64::from(brightness(a)) - f64::from(brightness(b));
    luma.hypot(0.564 * (blue - luma)).hypot(0.713 * (red - luma))
}

/// Whether one colour may be the other with a highlight, as under the pointer.
pub(in crate::read) fn are_shades(a: Colour, b: Colour) -> bool {
    /// A fifth of the way from black to white, which is a strong highlight.
    const HIGHLIGHT: f64 = 52.0;
    difference(a, b) < HIGHLIGHT
}

pub(in crate::read) fn over_white([red, green, blue, alpha]: [u8; 4]) -> Colour {
    if alpha == u8::MAX {
        return [red, green, blue];
    }
    [red, green, blue].map(|sample| 255 - (u16::from(255 - sample) * u16::from(alpha) / 255) as u8)
}

/// As CSS writes it.
pub(in crate::read) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The median of each channel.
pub(super) fn median(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|channel| {
        let mut counts = [0; 256];
        colours.iter().for_each(|colour| counts[usize::from(colour[channel])] += 1);
        let mut seen = 0;
        let is_past_half = |count: &usize| {
            seen += count;
            2 * seen > colours.len()
        };
        counts.iter().position(is_past_half).unwrap_or(0) as u8
    })
}

pub(super) fn mean(colours: &[Colour]) -> Colour {
    let sum = |channel: usize| colours.iter().map(|colour| usize::from(colour[channel])).sum::<usize>();
    [0, 1, 2].map(|channel| (sum(channel) / colours.len().max(1)) as u8)
}

/// The part of the samples that lie within `tolerance` of a colour.
pub(super) fn share_near(samples: &[Colour], colour: Colour, tolerance: u8) -> f64 {
    let near = samples.iter().filter(|&&sample| distance(sample, colour) <= tolerance);
    near.count() as f64 / samples.len() as f64
}

pub(in crate::read) fn chroma([red, green, blue]: Colour) -> f64 {
    (red.max(green).max(blue) - red.min(green).min(blue)).into()
}
