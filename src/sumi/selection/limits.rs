//! Calls that an algorithm would cut into more pieces than can be simulated.

use super::Choice;
use crate::input::{Bytes, InputError};
use crate::sumi::{Call, nccl};

const MOST_SEGMENTS: u64 = 1 << 24;
/// NCCL moves everything through buffers of a few MiB.
const LARGEST_FOR_NCCL: Bytes = Bytes(1 << 40);

pub fn check(choice: &Choice, call: &Call) -> Result<(), InputError> {
    let (algorithm, size) = (choice.algorithm(), Bytes(call.size()));
    let has_segments = algorithm.parameters.iter().any(|parameter| parameter.name == "segment");
    let segment = has_segments.then(|| choice.arguments().get::<Option<u64>>("segment")).flatten();
    if segment.and_then(|segment| size.0.checked_div(segment)) > Some(MOST_SEGMENTS) {
        let problem = format!("`{choice}` would cut {size} into more than {MOST_SEGMENTS} segments");
        return Err(InputError::new(problem, "give it a larger `segment` in `mpi.algorithms`"));
    }
    if size > LARGEST_FOR_NCCL && nccl::TABLE.iter().any(|own| own.name == algorithm.name) {
        let problem =
            format!("`{}` takes at most {LARGEST_FOR_NCCL}, and this {} has {size}", choice.name(), call.op);
        return Err(InputError::new(problem, "check the unit of the size"));
    }
    Ok(())
}
