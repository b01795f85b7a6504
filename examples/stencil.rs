//! Solves the heat equation on a periodic square, with halo exchanges hidden behind the interior.
//!
//!     cargo run --release --example stencil -- configs/fat-tree.yaml

use std::f64::consts::TAU;
use std::process::ExitCode;

use collsim::engine::Time;
use collsim::mpi_api::{Comm, Max, wait_all};

/// Cells along each edge of a rank's tile.
const EDGE: usize = 32;
const STEPS: i32 = 20;
const DIFFUSION: f64 = 0.2;
const TIME_PER_CELL: Time = Time::nanos(2);
/// West, east, north and south: each side's opposite is its index with the lowest bit flipped.
const SIDES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// A rank's cells, inside a ring of copies of its neighbours'.
type Tile = [[f64; EDGE + 2]; EDGE + 2];

fn main() -> ExitCode {
    collsim::skeleton(solve)
}

pub async fn solve(world: Comm) {
    let grid = Grid::new(&world);
    let mut tile = Box::new(grid.wave_after(0));
    for _ in 0..STEPS {
        let receives = [0, 1, 2, 3].map(|side| world.irecv::<f64>(grid.neighbour(side), side as u32 ^ 1));
        let sends = [0, 1, 2, 3].map(|side| {
            let border: Vec<_> = line(side, 1).map(|(x, y)| tile[y][x]).collect();
            world.isend(&border, grid.neighbour(side), side as u32)
        });
        world.compute(TIME_PER_CELL * (EDGE as u64 - 2).pow(2)).await;

        for (side, halo) in wait_all(receives).await.into_iter().enumerate() {
            line(side, 0).zip(halo).for_each(|((x, y), value)| tile[y][x] = value);
        }
        wait_all(sends).await;
        world.compute(TIME_PER_CELL * (4 * EDGE as u64 - 4)).await;
        diffuse(&mut tile);
    }

    let exact = Box::new(grid.wave_after(STEPS));
    let own_error = cells().map(|(x, y)| (tile[y][x] - exact[y][x]).abs()).fold(0.0, f64::max);
    let error = world.allreduce(&[own_error], Max).await[0];
    if world.moves_payload() && error > 1e-12 {
        world.abort(format!("the solution is off by {error:e}")).await
    }
}

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (1..=EDGE).flat_map(|y| (1..=EDGE).map(move |x| (x, y)))
}

/// The cells along one side of a tile: its halo at depth 0, and its own border at depth 1.
fn line(side: usize, depth: usize) -> impl Iterator<Item = (usize, usize)> {
    let across = if side.is_multiple_of(2) { depth } else { EDGE + 1 - depth };
    (1..=EDGE).map(move |along| if side < 2 { (across, along) } else { (along, across) })
}

fn diffuse(tile: &mut Tile) {
    let old = *tile;
    for (x, y) in cells() {
        let around = old[y][x - 1] + old[y][x + 1] + old[y - 1][x] + old[y + 1][x];
        tile[y][x] += DIFFUSION * (around - 4.0 * old[y][x]);
    }
}

/// The ranks in rows and columns, as near to a square as their number allows.
struct Grid {
    columns: usize,
    rows: usize,
    column: usize,
    row: usize,
}

impl Grid {
    fn new(world: &Comm) -> Self {
        let rows = (1..=world.size().isqrt()).rfind(|&rows| world.size().is_multiple_of(rows)).unwrap_or(1);
        let columns = world.size() / rows;
        Self { columns, rows, column: world.rank() % columns, row: world.rank() / columns }
    }

    fn neighbour(&self, side: usize) -> usize {
        let wrap = |at: usize, step, count: usize| (at + count).wrapping_add_signed(step) % count;
        let (right, down) = SIDES[side];
        wrap(self.row, down, self.rows) * self.columns + wrap(self.column, right, self.columns)
    }

    /// One sine wave across the square keeps its shape, and shrinks by a known factor at each step.
    fn wave_after(&self, steps: i32) -> Tile {
        let [per_x, per_y] = [self.columns, self.rows].map(|tiles| TAU / (tiles * EDGE) as f64);
        let height = (1.0 + DIFFUSION * (2.0 * per_x.cos() + 2.0 * per_y.cos() - 4.0)).powi(steps);
        let mut tile = [[0.0; EDGE + 2]; EDGE + 2];
        for (x, y) in cells() {
            let phase = per_x * (self.column * EDGE + x) as f64 + per_y * (self.row * EDGE + y) as f64;
            tile[y][x] = height * phase.sin();
        }
        tile
    }
}
