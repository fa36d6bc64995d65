//! The back ends that this processor has, and the choice among them.

use std::sync::LazyLock;

use super::portable::Portable;
use super::vector::{Simd, VectorKernel};
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::error::{Error, ErrorExt, Result};

/// The environment variable that picks a back end.
const VARIABLE: &str = "FLIPTILE_BACKEND";

/// The name of the vector instructions in use: `avx512-popcount`, `avx512`, `avx2` or `portable`.
///
/// The environment variable `FLIPTILE_BACKEND`, which is read once, picks among them. Without it, the
/// choice is AVX2 where there is any.
///
/// # Errors
/// If the variable names no back end that this processor has. Solvers then work as if it were not set.
pub fn backend() -> Result<&'static str> {
    ASKED_FOR.clone().map(Backend::name)
}

static ASKED_FOR: LazyLock<Result<Backend>> =
    LazyLock::new(|| Backend::named(&std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy()));

/// A back end that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512Popcount(x86::Avx512Popcount),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    Portable,
}

impl Backend {
    /// Widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512Popcount::detect().map(Self::Avx512Popcount),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ]
        .into_iter()
        .flatten()
    }

    /// The one that the environment asks for, or else the default.
    #[inline]
    pub fn best() -> Self {
        #[cfg(test)]
        if let Some(forced) = FORCED.get() {
            return forced;
        }
        ASKED_FOR.as_ref().map_or_else(|_| Self::default(), |&backend| backend)
    }

    /// An empty name stands for the default.
    pub(super) fn named(name: &str) -> Result<Self> {
        let name = name.trim();
        if name.is_empty() {
            return Ok(Self::default());
        }
        Self::available().find(|backend| backend.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Vec::from_iter(Self::available().map(Self::name)).join(", ");
            Error::invalid(format!("{VARIABLE} is {name:?}, which is no back end that this processor has"))
                .with_help(format!("unset it, or choose among {names}"))
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Popcount(_) => "avx512-popcount",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            Self::Portable => "portable",
        }
    }

    /// AVX-512 is not: on a Zen 4 it is no faster overall, and some processors slow their clock for it.
    fn is_used_unasked(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Popcount(_) | Self::Avx512(_) => false,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => true,
            Self::Portable => true,
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    fn avx2(self) -> Option<x86::Avx2> {
        match self {
            Self::Avx512Popcount(simd) => Some(simd.narrowed().narrowed()),
            Self::Avx512(simd) => Some(simd.narrowed()),
            Self::Avx2(simd) => Some(simd),
            Self::Portable => None,
        }
    }

    /// The size of its [`Simd::Register`].
    pub fn register_bits(self) -> u32 {
        self.run(Traits).0
    }

    /// Its [`Simd::HAS_SHUFFLE`].
    pub fn has_shuffle(self) -> bool {
        self.run(Traits).1
    }

    #[inline]
    pub fn run<K: VectorKernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Popcount(simd) => match K::COUNTS_ONES {
                true => simd.enter(kernel),
                false => simd.narrowed().enter(kernel),
            },
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.enter(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.enter(kernel),
            Self::Portable => kernel.run(Portable),
        }
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::available().find(|backend| backend.is_used_unasked()).unwrap_or(Self::Portable)
    }
}

struct Traits;

impl VectorKernel for Traits {
    type Output = (u32, bool);
    fn run<S: Simd>(self, _: S) -> (u32, bool) {
        (8 * size_of::<S::Register>() as u32, S::HAS_SHUFFLE)
    }
}

#[inline]
pub(crate) fn run<K: VectorKernel>(kernel: K) -> K::Output {
    Backend::best().run(kernel)
}

/// Runs plain loops that the compiler vectorises well by itself, given the instructions. There are many such,
/// so they are compiled for nothing wider than AVX2. Mark the closure `#[inline(always)]`.
#[inline]
pub fn widened<T>(loops: impl FnOnce() -> T) -> T {
    struct Plain<F>(F);
    impl<T, F: FnOnce() -> T> VectorKernel for Plain<F> {
        type Output = T;
        #[inline(always)]
        fn run<S: Simd>(self, _: S) -> T {
            (self.0)()
        }
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = Backend::best().avx2() {
        return simd.enter(Plain(loops));
    }
    Plain(loops).run(Portable)
}

#[cfg(test)]
thread_local!(static FORCED: std::cell::Cell<Option<Backend>> = const { std::cell::Cell::new(None) });

/// Runs a test once with each back end as this thread's best.
#[cfg(test)]
pub(crate) fn on_each_backend(mut test: impl FnMut()) {
    for backend in Backend::available() {
        FORCED.set(Some(backend));
        test();
    }
    FORCED.set(None);
}
