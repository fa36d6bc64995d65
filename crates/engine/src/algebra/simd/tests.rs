//! Each operation of each back end, against the same arithmetic on one number at a time.

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use super::*;
use crate::testing::Random;

fn lanes<T: Pod>(register: &impl Pod) -> Vec<T> {
    bytes_of(register).chunks(size_of::<T>()).map(pod_read_unaligned).collect()
}

fn mask(flags: impl DoubleEndedIterator<Item = bool>) -> u64 {
    flags.rev().fold(0, |mask, flag| (mask << 1) | u64::from(flag))
}

struct Compare([[u64; LANES]; 3]);

impl VectorKernel for Compare {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let [a, b, _] = self.0.map(|words| simd.register(&words));
        macro_rules! agree {
            ($lane:ty: $($name:ident $scalar:ident),*; $comparison:ident $operator:tt) => {
                let pairs = || lanes::<$lane>(&a).into_iter().zip(lanes::<$lane>(&b));
                $(assert!(pairs().map(|(a, b)| a.$scalar(b)).eq(lanes::<$lane>(&simd.$name(a, b))));)*
                assert_eq!(u64::from(simd.$comparison(a, b)), mask(pairs().map(|(a, b)| a $operator b)));
            };
        }
        agree!(i32: add32 wrapping_add, sub32 wrapping_sub, max32 max; above32 >);
        agree!(i16: add16 wrapping_add, sub16 wrapping_sub, max16 max; above16 >);
        agree!(u8: add8 wrapping_add, sub8 wrapping_sub, max_u8 max,
            saturating_add_u8 saturating_add, saturating_sub_u8 saturating_sub; at_least_u8 >=);

        let (left, right) = (lanes::<i8>(&a), lanes::<i8>(&b));
        let each =
            |scalar: fn(i8, i8) -> i8| Vec::from_iter(left.iter().zip(&right).map(|(&a, &b)| scalar(a, b)));
        assert_eq!(lanes::<i8>(&simd.saturating_add_i8(a, b)), each(i8::saturating_add));
        assert_eq!(lanes::<i8>(&simd.saturating_sub_i8(a, b)), each(i8::saturating_sub));
        assert_eq!(lanes::<i8>(&simd.max_i8(a, b)), each(i8::max));
        assert_eq!(lanes::<i8>(&simd.abs8(a)), each(|a, _| a.wrapping_abs()));
        for (first, half) in simd.widen8(a).iter().enumerate() {
            assert!(left[first..].iter().step_by(2).map(|&byte| i16::from(byte)).eq(lanes::<i16>(half)));
        }
        let table: [u8; 16] = pod_read_unaligned(&bytes_of(&b)[..16]);
        let indices = simd.register(&self.0[2].map(|word| word & 0x0f0f_0f0f_0f0f_0f0f));
        let expected = lanes::<u8>(&indices).into_iter().map(|index| table[usize::from(index)]);
        assert!(expected.eq(lanes::<u8>(&simd.look_up8(bytemuck::cast(table), indices))));

        let [x, y, z] = self.0.map(|words| simd.load(&words));
        let each = |scalar: fn(u64, u64, u64) -> u64| -> [u64; LANES] {
            std::array::from_fn(|at| scalar(self.0[0][at], self.0[1][at], self.0[2][at]))
        };
        assert_eq!(simd.store(simd.parity(x, y, z)), each(|x, y, z| x ^ y ^ z));
        assert_eq!(simd.store(simd.majority(x, y, z)), each(|x, y, z| (x & y) | (y & z) | (x & z)));
        assert_eq!(simd.store(simd.add64(x, y)), each(|x, y, _| x.wrapping_add(y)));
        assert_eq!(simd.store(simd.count_ones(x)), each(|x, _, _| x.count_ones().into()));
        let [x, y, _] = self.0.map(|words| words.map(|word| word >> 1));
        let above = mask(x.iter().zip(y).map(|(&x, y)| x > y));
        assert_eq!(u64::from(simd.above64(simd.load(&x), simd.load(&y))), above);
    }
}

#[test]
fn each_operation_equals_its_scalar_form() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        // Half of the bytes are at an edge of the signed or the unsigned range.
        let mut byte = || [0, 127, 128, 255].get(random.below(8)).map_or(random.word() as u8, |&edge| edge);
        let operands = [(); 3].map(|()| [(); LANES].map(|()| u64::from_le_bytes([(); 8].map(|()| byte()))));
        Backend::available().for_each(|backend| backend.run(Compare(operands)));
    }
}

#[test]
fn a_back_end_is_picked_by_its_name_and_avx_512_only_so() {
    for backend in Backend::available() {
        assert_eq!(Backend::named(&backend.name().to_uppercase()).unwrap().name(), backend.name());
    }
    assert!(["avx2", "portable"].contains(&Backend::named("").unwrap().name()));
    let error = Backend::named("mmx").unwrap_err();
    assert!(error.message().contains("\"mmx\"") && error.help().unwrap().ends_with("portable"));
}
