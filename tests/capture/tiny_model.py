"""Writes a Llama of one layer with random weights, all of whose matrices have 256 rows."""

import struct
import sys

import numpy

WIDTH = 256
SETTINGS = {
    "vocab_size": WIDTH,
    "context_length": 256,
    "embedding_length": WIDTH,
    "feed_forward_length": WIDTH,
    "block_count": 1,
    "attention.head_count": 4,
}
LAYER = "attn_norm attn_q attn_k attn_v attn_output ffn_norm ffn_gate ffn_up ffn_down".split()
NAMES = ["token_embd", "output_norm", "output"] + [f"blk.0.{name}" for name in LAYER]
U32, F32, STRING = 4, 6, 8  # GGUF's types of value.


def text(value: str) -> bytes:
    return struct.pack("<Q", len(value)) + value.encode()


def main() -> None:
    keys = [text(f"llama.{key}") + struct.pack("<II", U32, n) for key, n in SETTINGS.items()]
    keys.append(text("llama.attention.layer_norm_rms_epsilon") + struct.pack("<If", F32, 1e-5))
    for key, value in (("general.architecture", "llama"), ("tokenizer.ggml.model", "none")):
        keys.append(text(key) + struct.pack("<I", STRING) + text(value))
    head = b"GGUF" + struct.pack("<IQQ", 3, len(NAMES), len(keys)) + b"".join(keys)
    random = numpy.random.default_rng(0)
    data = b""
    for name in NAMES:
        head += text(f"{name}.weight")
        if name.endswith("norm"):
            head += struct.pack("<IQIQ", 1, WIDTH, 0, len(data))
            data += numpy.ones(WIDTH, "<f4").tobytes()
        else:
            head += struct.pack("<IQQIQ", 2, WIDTH, WIDTH, 1, len(data))
            data += random.normal(0, 0.05, WIDTH * WIDTH).astype("<f2").tobytes()
    with open(sys.argv[1], "wb") as file:
        file.write(head + bytes(-len(head) % 32) + data)


main()
