//! One training step of a mixture-of-experts language model, with tensor, pipeline, data and expert
//! parallelism. The gradients of each layer are reduced while the next layer's are computed.
//!
//!     cargo run --release --example training_step -- configs/systems/training.yaml

use std::process::ExitCode;

use collsim::engine::Time;
use collsim::mpi_api::{Buffer, Comm, Request, Sum, wait_all};

const LAYERS: usize = 32;
const HIDDEN: usize = 8192;
/// In one microbatch.
const TOKENS: usize = 4096;
const MICROBATCHES: usize = 16;
/// How many experts each token visits. Every second layer has experts.
const EXPERTS_PER_TOKEN: usize = 2;

const TENSOR_PARALLEL: usize = 8;
const MOST_STAGES: usize = 8;
const MOST_EXPERTS: usize = 8;
/// What one GPU sustains.
const FLOPS: f64 = 500e12;

/// The values that one GPU holds of a microbatch's activations, and of a layer's weights.
const SHARD: usize = TOKENS * HIDDEN / TENSOR_PARALLEL;
const ATTENTION_WEIGHTS: usize = 4 * HIDDEN * HIDDEN / TENSOR_PARALLEL;
const FEED_FORWARD_WEIGHTS: usize = 8 * HIDDEN * HIDDEN / TENSOR_PARALLEL;

/// As wide as a bfloat16.
type Value = u16;

fn main() -> ExitCode {
    collsim::skeleton(train)
}

pub async fn train(world: Comm) {
    if !world.size().is_multiple_of(TENSOR_PARALLEL) {
        return world.abort(format!("the model needs a multiple of {TENSOR_PARALLEL} ranks")).await;
    }
    let mut gpu = Gpu::new(&world).await;
    // After a warm-up that fills the pipeline, forward and backward passes alternate.
    let warm_up = gpu.pipeline.size() - 1 - gpu.pipeline.rank();
    for turn in 0..MICROBATCHES + warm_up {
        if turn < MICROBATCHES {
            gpu.forward().await;
        }
        if turn >= warm_up {
            gpu.backward(turn + 1 == MICROBATCHES + warm_up).await;
        }
    }
    wait_all(gpu.in_flight.drain(..)).await;
    world.allreduce(Buffer::<f32>::null(1), Sum).await; // the gradient's norm
    gpu.share_weights().await;
}

/// One GPU's place in the four kinds of group.
struct Gpu {
    /// The GPUs of a node, which split each matrix.
    tensor: Comm,
    pipeline: Comm,
    /// The same part of the model in every replica.
    data: Comm,
    /// Replicas that each hold a different expert, and those that hold the same one.
    experts: Comm,
    same_expert: Comm,
    in_flight: Vec<Request<Value>>,
}

impl Gpu {
    async fn new(world: &Comm) -> Self {
        let (node, nodes) = (world.rank() / TENSOR_PARALLEL, world.size() / TENSOR_PARALLEL);
        let replicas = nodes / largest_divisor(nodes, MOST_STAGES);
        let (lane, stage, replica) = (world.rank() % TENSOR_PARALLEL, node / replicas, node % replicas);
        let data = split(world, stage * TENSOR_PARALLEL + lane).await;
        let experts = largest_divisor(replicas, MOST_EXPERTS);
        Self {
            tensor: split(world, node).await,
            pipeline: split(world, replica * TENSOR_PARALLEL + lane).await,
            experts: split(&data, replica / experts).await,
            same_expert: split(&data, replica % experts).await,
            data,
            in_flight: Vec::new(),
        }
    }

    fn layers(&self) -> std::ops::Range<usize> {
        0..LAYERS / self.pipeline.size()
    }

    /// The stages before and after this one.
    fn neighbours(&self) -> (Option<usize>, Option<usize>) {
        let stage = self.pipeline.rank();
        (stage.checked_sub(1), Some(stage + 1).filter(|&next| next < self.pipeline.size()))
    }

    async fn forward(&mut self) {
        let (previous, next) = self.neighbours();
        self.receive(previous).await;
        for layer in self.layers() {
            self.multiply(ATTENTION_WEIGHTS, 1).await;
            self.feed_forward(layer, 1).await;
        }
        self.send(next);
    }

    /// It has twice the forward pass's arithmetic.
    async fn backward(&mut self, is_last: bool) {
        let (previous, next) = self.neighbours();
        self.receive(next).await;
        for layer in self.layers().rev() {
            self.feed_forward(layer, 2).await;
            self.multiply(ATTENTION_WEIGHTS, 2).await;
            if is_last {
                let reductions = self.shards(layer).map(|(holders, shard)| {
                    holders.reduce_scatter_block(Buffer::null(shard * holders.size()), Sum).start()
                });
                self.in_flight.extend(reductions);
            }
        }
        self.send(previous);
    }

    async fn feed_forward(&self, layer: usize, passes: usize) {
        if !has_experts(layer) {
            return self.multiply(FEED_FORWARD_WEIGHTS, passes).await;
        }
        let tokens = || Buffer::<Value>::null(EXPERTS_PER_TOKEN * SHARD);
        self.experts.alltoall(tokens()).await;
        self.multiply(EXPERTS_PER_TOKEN * FEED_FORWARD_WEIGHTS, passes).await;
        self.experts.alltoall(tokens()).await;
    }

    /// Gathers the sequence, multiplies it by this GPU's slice of the weights, and sums the slices.
    async fn multiply(&self, weights: usize, passes: usize) {
        self.tensor.allgather(Buffer::<Value>::null(SHARD)).await;
        self.tensor.compute(Time::from_secs_f64((2 * passes * weights * TOKENS) as f64 / FLOPS)).await;
        self.tensor.reduce_scatter_block(Buffer::<Value>::null(SHARD * TENSOR_PARALLEL), Sum).await;
    }

    async fn receive(&self, stage: Option<usize>) {
        if let Some(stage) = stage {
            self.pipeline.recv::<Value>(stage, 0).await;
        }
    }

    fn send(&mut self, stage: Option<usize>) {
        self.in_flight.extend(stage.map(|stage| self.pipeline.isend(Buffer::null(SHARD), stage, 0)));
    }

    /// For a layer's two parts: who holds the same weights, and how many each of those optimises.
    fn shards(&self, layer: usize) -> [(&Comm, usize); 2] {
        let holders = if has_experts(layer) { &self.same_expert } else { &self.data };
        [(&self.data, ATTENTION_WEIGHTS), (holders, FEED_FORWARD_WEIGHTS)]
            .map(|(holders, weights)| (holders, weights / holders.size()))
    }

    async fn share_weights(&self) {
        let shards = self.layers().flat_map(|layer| self.shards(layer));
        let gathers: Vec<_> =
            shards.map(|(holders, shard)| holders.allgather(Buffer::<Value>::null(shard)).start()).collect();
        wait_all(gathers).await;
    }
}

fn has_experts(layer: usize) -> bool {
    layer % 2 == 1
}

/// The largest power of two, up to `most`, that divides `count`.
fn largest_divisor(count: usize, most: usize) -> usize {
    most.min(1 << count.trailing_zeros())
}

async fn split(parent: &Comm, colour: usize) -> Comm {
    parent.split(Some(colour), 0).await.expect("a rank with a colour gets a communicator")
}
