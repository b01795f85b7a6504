//! Info objects. collsim keeps their hints, and acts on none.

use std::collections::BTreeMap;

use super::prelude::*;

pub type Hints = BTreeMap<String, String>;

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Info_create", create),
        export!("MPI_Info_dup", dup),
        export!("MPI_Info_free", free),
        export!("MPI_Info_set", set),
        export!("MPI_Info_delete", delete),
        export!("MPI_Info_get", get),
        export!("MPI_Info_get_valuelen", get_length),
        export!("MPI_Info_get_nkeys", count_keys),
        export!("MPI_Info_get_nthkey", get_key),
    ]
}

impl Process {
    pub(super) fn hints(&self, info: InfoHandle) -> Result<Hints> {
        match info {
            InfoHandle::NULL | InfoHandle::ENV => Ok(Hints::new()),
            _ => Ok(self.objects().infos.get(info)?.clone()),
        }
    }
}

fn create(rank: &Process, new: Out<InfoHandle>) -> Result {
    new.set(rank.objects().infos.insert(Hints::new()))
}

fn dup(rank: &Process, info: InfoHandle, new: Out<InfoHandle>) -> Result {
    new.set(rank.objects().infos.insert(rank.hints(info)?))
}

fn free(rank: &Process, info: Out<InfoHandle>) -> Result {
    rank.objects().infos.remove(info.get()?)?;
    info.set(Handle::NULL)
}

fn set(rank: &Process, info: InfoHandle, key: In<c_char>, value: In<c_char>) -> Result {
    let (key, value) = (key.text()?, value.text()?);
    require!((1..MAX_INFO_KEY as usize).contains(&key.len()), InfoKey, "the key is empty or too long");
    require!(value.len() < MAX_INFO_VAL as usize, InfoValue, "the value is too long");
    rank.objects().infos.get_mut(info)?.insert(key, value);
    Ok(())
}

fn delete(rank: &Process, info: InfoHandle, key: In<c_char>) -> Result {
    let key = key.text()?;
    require!(
        rank.objects().infos.get_mut(info)?.remove(&key).is_some(),
        InfoNokey,
        "there is no key `{key}`"
    );
    Ok(())
}

fn look_up(rank: &Process, info: InfoHandle, key: In<c_char>, flag: Out<c_int>) -> Result<Option<String>> {
    let value = rank.hints(info)?.remove(&key.text()?);
    flag.set_flag(value.is_some()).map(|()| value)
}

fn get(
    rank: &Process,
    info: InfoHandle,
    key: In<c_char>,
    most: c_int,
    value: Out<c_char>,
    flag: Out<c_int>,
) -> Result {
    look_up(rank, info, key, flag)?
        .map_or(Ok(()), |found| value.set_text(&found, most.saturating_add(1)).map(drop))
}

fn get_length(
    rank: &Process,
    info: InfoHandle,
    key: In<c_char>,
    length: Out<c_int>,
    flag: Out<c_int>,
) -> Result {
    look_up(rank, info, key, flag)?.map_or(Ok(()), |found| length.set(found.len() as c_int))
}

fn count_keys(rank: &Process, info: InfoHandle, count: Out<c_int>) -> Result {
    count.set(rank.hints(info)?.len() as c_int)
}

fn get_key(rank: &Process, info: InfoHandle, index: c_int, key: Out<c_char>) -> Result {
    let found = rank.hints(info)?.into_keys().nth(index as usize);
    let found = found.ok_or_else(|| Class::Arg.because(format_args!("there is no key number {index}")))?;
    key.set_text(&found, MAX_INFO_KEY).map(drop)
}
