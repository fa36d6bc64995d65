//! Recognises a preset's rules, so that a file or a link can name it.

use crate::puzzle::{Preset, Rules, RulesExt};

/// The preset that has these cells and these buttons, if they are listed; and whether each here spares its own
/// cell, though the preset's does not.
pub fn listed_preset(rules: &Rules) -> Option<(Preset, bool)> {
    let is_alike = |usual: &Rules| {
        usual.stencil().is_none()
            && (usual.shape(), usual.button_shape(), usual.states())
                == (rules.shape(), rules.button_shape(), rules.states())
    };
    if rules.stencil().is_some() || rules.has_mixed_states() {
        return None;
    }
    let preset = Preset::all().iter().copied().find(|preset| is_alike(&preset.rules()))?;
    // A broken button keeps its steps.
    let mended = rules.to_builder().mended().build().ok()?;
    let has_its_steps = |usual: &Rules| {
        (0..usual.button_shape().places()).all(|at| usual.steps_of(at) == mended.steps_of(at))
    };
    if has_its_steps(&preset.rules()) {
        return Some((preset, false));
    }
    has_its_steps(&preset.rules().to_builder().neighbours_only().build().ok()?).then_some((preset, true))
}
