//! Values that a program keeps on a communicator.

use std::ptr;

use super::prelude::*;

/// The keys below this are predefined.
const FIRST_KEY: c_int = 1024;
/// As a callback: copy the value as it is.
const DUP_FN: usize = 1;

/// The address of a copy callback, or null, or [`DUP_FN`].
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Copier(usize);

type CopyFunction = unsafe extern "C" fn(CommHandle, c_int, Target, Target, *mut Target, *mut c_int) -> c_int;
type DeleteFunction = unsafe extern "C" fn(CommHandle, c_int, Target, Target) -> c_int;

spell!(Copier = "MPI_Comm_copy_attr_function *", Option<DeleteFunction> = "MPI_Comm_delete_attr_function *");

#[derive(Clone, Copy)]
pub struct Keyval {
    copier: Copier,
    deleter: Option<DeleteFunction>,
    state: Target,
}

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Comm_create_keyval", create_keyval),
        export!("MPI_Comm_free_keyval", free_keyval),
        export!("MPI_Comm_set_attr", set),
        export!("MPI_Comm_get_attr", get),
        export!("MPI_Comm_delete_attr", delete),
        export!("MPI_Keyval_create", create_keyval),
        export!("MPI_Keyval_free", free_keyval),
        export!("MPI_Attr_put", set),
        export!("MPI_Attr_get", get),
        export!("MPI_Attr_delete", delete),
    ]
}

impl Process {
    fn keyval(&self, key: c_int) -> Result<Keyval> {
        let keyval = self.objects().keyvals.borrow().get(key.wrapping_sub(FIRST_KEY) as usize).copied();
        keyval.ok_or_else(|| Class::Keyval.because(format_args!("{key} is not a key that the program made")))
    }

    fn attributes(&self, comm: CommHandle) -> Result<Vec<(c_int, Target)>> {
        if !self.has_objects() || self.objects().keyvals.borrow().is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.comm(comm)?.labels().borrow().attributes.clone())
    }

    pub(super) fn copy_attributes(&self, from: CommHandle, to: &Comm) -> Result {
        for (key, value) in self.attributes(from)? {
            let Keyval { copier: Copier(copier), state, .. } = self.keyval(key)?;
            let (mut copy, mut is_kept) = (value, (copier == DUP_FN).into());
            if copier > DUP_FN {
                // SAFETY: the program registered this function for these arguments.
                let code = unsafe {
                    std::mem::transmute::<usize, CopyFunction>(copier)(
                        from,
                        key,
                        state,
                        value,
                        &mut copy,
                        &mut is_kept,
                    )
                };
                require!(code == 0, Other, "the copy callback of key {key} returned {code}");
            }
            if is_kept != 0 {
                to.labels().borrow_mut().attributes.push((key, copy));
            }
        }
        Ok(())
    }

    /// The newest goes first.
    pub(super) fn delete_attributes(&self, comm: CommHandle) -> Result {
        self.attributes(comm)?.into_iter().rev().try_for_each(|(key, _)| delete(self, comm, key))
    }
}

fn create_keyval(
    rank: &Process,
    copier: Copier,
    deleter: Option<DeleteFunction>,
    key: Out<c_int>,
    state: Target,
) -> Result {
    let mut keyvals = rank.objects().keyvals.borrow_mut();
    keyvals.push(Keyval { copier, deleter, state });
    key.set(FIRST_KEY + keyvals.len() as c_int - 1)
}

/// The callbacks stay, for attributes that still use the key.
fn free_keyval(rank: &Process, key: Out<c_int>) -> Result {
    rank.keyval(key.get()?)?;
    key.set(KEYVAL_INVALID)
}

fn find(rank: &Process, comm: CommHandle, key: c_int) -> Result<Option<Target>> {
    rank.keyval(key)?;
    Ok(rank.attributes(comm)?.into_iter().find(|&(known, _)| known == key).map(|(_, value)| value))
}

fn set(rank: &Process, comm: CommHandle, key: c_int, value: Target) -> Result {
    delete(rank, comm, key)?;
    rank.comm(comm)?.labels().borrow_mut().attributes.push((key, value));
    Ok(())
}

fn get(rank: &Process, comm: CommHandle, key: c_int, value: Target, flag: Out<c_int>) -> Result {
    rank.comm(comm)?;
    let predefined: &c_int = match key {
        TAG_UB => &c_int::MAX,
        IO => &ANY_SOURCE,
        HOST => &PROC_NULL,
        WTIME_IS_GLOBAL => &1,
        APPNUM => &0,
        LASTUSEDCODE => &ERR_LASTCODE,
        UNIVERSE_SIZE => return flag.set_flag(false),
        _ => {
            let found = find(rank, comm, key)?;
            found.map_or(Ok(()), |found| value.cast().set(found))?;
            return flag.set_flag(found.is_some());
        }
    };
    value.cast().set(ptr::from_ref(predefined))?;
    flag.set_flag(true)
}

fn delete(rank: &Process, comm: CommHandle, key: c_int) -> Result {
    let Keyval { deleter, state, .. } = rank.keyval(key)?;
    if let (Some(value), Some(deleter)) = (find(rank, comm, key)?, deleter) {
        // SAFETY: the program registered this function for these arguments.
        let code = unsafe { deleter(comm, key, value, state) };
        require!(code == 0, Other, "the delete callback of key {key} returned {code}");
    }
    rank.comm(comm)?.labels().borrow_mut().attributes.retain(|&(known, _)| known != key);
    Ok(())
}
