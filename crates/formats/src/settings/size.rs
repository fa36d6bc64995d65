//! Sizes, as in `3x5`.

use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Shape, ShapeExt};
use crate::wording::clipped;

/// Reads a grid's size: `RxC`, rows first, or `N` for a square.
///
/// ```
/// use fliptile::{Shape, format};
///
/// assert_eq!(format::parse_size("3x5"), Ok(Shape::grid(3, 5)));
/// ```
///
/// # Errors
/// If it is no size, or is empty or past the limits.
pub fn parse_size(text: &str) -> Result<Shape> {
    let sides = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| match side.trim() {
        digits if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            digits.parse().map_err(|_| {
                Error::too_large(format!(
                    "a side of {} is more than the limit of {}",
                    clipped(digits),
                    limits::SIDE
                ))
            })
        }
        _ => {
            Err(Error::invalid(format!("{:?} is not a size: write rows x columns, as in 3x5", clipped(text))))
        }
    };
    let shape = Shape::grid(side(sides.0)?, side(sides.1)?);
    shape.validate().map(|()| shape)
}
