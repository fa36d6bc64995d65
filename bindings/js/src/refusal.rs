//! Why a call is turned down.

use fliptile::Setting;
use fliptile::tasks::ErrorReport;
use serde::Serialize;
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Refusal>;

pub struct Refusal(pub Box<ErrorReport>);

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        let mut report = Box::<ErrorReport>::default();
        report.message = message.into();
        Self(report)
    }

    /// Names the keyword or the parameter at fault.
    pub fn about(mut self, name: &str) -> Self {
        self.0.setting = Some(name.into());
        self
    }
}

/// Names each setting as a keyword of the package.
impl From<fliptile::Error> for Refusal {
    fn from(error: fliptile::Error) -> Self {
        let keyword = |setting: Setting, value: Option<&str>| match value {
            Some(value) => format!("{{ {}: {value:?} }}", setting.name()),
            None => setting.name().into(),
        };
        Self(ErrorReport::new(&error, keyword).into())
    }
}

/// Leaves out the place, which is one in JSON that the caller never saw.
impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        Self::new(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
    }
}

/// The arguments of the `RangeError` that `calls.js` makes of it.
impl From<Refusal> for JsValue {
    fn from(Refusal(report): Refusal) -> Self {
        #[derive(Serialize)]
        struct Thrown {
            message: String,
            cause: ErrorReport,
        }
        let thrown = Thrown { message: report.to_string(), cause: *report };
        serde_json::to_string(&thrown).unwrap_or_default().into()
    }
}
