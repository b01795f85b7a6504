//! The example skeletons, which check their own results.

#[path = "../../examples/sample_sort.rs"]
#[expect(dead_code, reason = "its `main`")]
mod sample_sort;
#[path = "../../examples/stencil.rs"]
#[expect(dead_code, reason = "its `main`")]
mod stencil;

use collsim::mpi_api::Setup;

use crate::{plain_star, run, try_run};

#[test]
fn the_stencil_matches_its_closed_form_on_square_flat_and_single_grids() {
    // In each of 20 steps a rank sends to four sides, less those on which it is its own neighbour.
    // The closing allreduce takes p log p messages, and 2 more for each rank past a power of two.
    for (ranks, halos, allreduce) in [(1, 0, 0), (3, 3 * 2, 2 + 2), (4, 4 * 4, 8), (12, 12 * 4, 24 + 8)] {
        assert_eq!(run(&plain_star(ranks), stencil::solve).messages, 20 * halos + allreduce);
    }
}

#[test]
fn the_stencil_takes_as_long_without_payload() {
    let without = Setup { payload: false, ..plain_star(6) };
    assert_eq!(run(&without, stencil::solve).finish, run(&plain_star(6), stencil::solve).finish);
}

#[test]
fn the_sample_sort_sorts() {
    for ranks in [1, 2, 7, 16] {
        let outcome = try_run(&plain_star(ranks), sample_sort::sample_sort);
        assert!(outcome.is_ok(), "{ranks} ranks: {}", outcome.err().unwrap());
    }
}

#[test]
fn the_sample_sort_says_that_it_needs_payload() {
    let without = Setup { payload: false, ..plain_star(2) };
    let failure = try_run(&without, sample_sort::sample_sort).err().unwrap();
    assert!(failure.to_string().contains("remove `payload: false`"), "{failure}");
}
