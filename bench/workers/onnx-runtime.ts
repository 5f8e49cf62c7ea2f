// ONNX Runtime Web on WebGPU with graph capture, which needs fixed shapes and its inputs and outputs in GPU buffers.
import { expose, proxy } from 'comlink';
import * as ort from 'onnxruntime-web/webgpu';
import type { OnnxJob } from './jobs.js';

/**
 * Version 1.31 frees its handle to a caller's buffer after each run, though the captured graph goes on using it, so a
 * replay works only if the allocator gives the same address again. It keeps `[handle, users]` on the buffer, under a
 * private symbol. This prototype adds a user that never leaves.
 */
const PINNED = new Proxy(GPUBuffer.prototype, {
  set: (target, key, [handle, users]: number[], buffer) =>
    Reflect.set(target, key, [handle, users + 1], buffer),
});

const tasks = {
  async networks({ files, shape: [crops, height, width], pixels }: OnnxJob) {
    const sessions: ort.InferenceSession[] = [];
    for (const file of files) {
      sessions.push(
        await ort.InferenceSession.create(file, {
          executionProviders: ['webgpu'],
          graphOptimizationLevel: 'all',
          enableGraphCapture: true,
          preferredOutputLocation: 'gpu-buffer',
          freeDimensionOverrides: { batch: crops },
        }),
      );
    }
    const device = await ort.env.webgpu.device;
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    function onGpu(dims: number[]): ort.Tensor {
      const size = 16 * Math.ceil(dims.reduce((product, length) => product * length) / 4);
      const buffer = device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
      return ort.Tensor.fromGpuBuffer(Object.setPrototypeOf(buffer, PINNED), { dataType: 'float32', dims });
    }
    const input = onGpu([crops, 1, height, width]);
    const outputs = sessions.map(() => onGpu([crops, 1]));
    const readBack = device.createBuffer({ size: 4 * crops * sessions.length, usage: MAP_READ | COPY_DST });

    return proxy(async () => {
      device.queue.writeBuffer(input.gpuBuffer, 0, new Float32Array(pixels));
      const encoder = device.createCommandEncoder();
      for (const [i, session] of sessions.entries()) {
        await session.run({ [session.inputNames[0]]: input }, { [session.outputNames[0]]: outputs[i] });
        encoder.copyBufferToBuffer(outputs[i].gpuBuffer, 0, readBack, 4 * crops * i, 4 * crops);
      }
      device.queue.submit([encoder.finish()]);
      await readBack.mapAsync(GPUMapMode.READ);
      const logits = new Float32Array(readBack.getMappedRange().slice(0));
      readBack.unmap();
      return logits;
    });
  },
};

export type OnnxRuntimeTasks = typeof tasks;
expose(tasks);
