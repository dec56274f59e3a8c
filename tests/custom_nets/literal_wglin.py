"""WGLIN as its paper writes it: all four bands, full kernels, every token, every pair of views, one eye at a time."""

import torch
import torch.nn.functional as F

from custom_nets.wavelets import import_pytorch_wavelets


def attention(query, key, value, heads):
    parts = zip(query.chunk(heads, 1), key.chunk(heads, 1), value.chunk(heads, 1), strict=True)
    return torch.cat([(q @ k.T / q.shape[1] ** 0.5).softmax(1) @ v for q, k, v in parts], 1)


def conv_norm(layer, x):
    norm = layer.norm
    return F.batch_norm(layer.conv(x), norm.running_mean, norm.running_var, norm.weight, norm.bias)


def bottleneck(block, x):  # eq. 4
    inner = conv_norm(block.look, conv_norm(block.squeeze, x).relu()).relu()
    return (conv_norm(block.expand, inner) + conv_norm(block.shortcut, x)).relu()


def literal(net, views):
    library = import_pytorch_wavelets()
    dwt, iwt = library.DWTForward(wave="haar").to(views.dtype), library.DWTInverse(wave="haar").to(views.dtype)
    local_cells, all_tokens = [], []
    for view, own in zip(views, net.local_head.views, strict=True):
        local = F.max_pool2d(conv_norm(net.stem, view[None]).relu(), 3, 2, 1)
        tokens = torch.cat([net.tokens.class_token[0], net.tokens.patches(local)[0].flatten(1).T])
        channels = local.shape[1]
        for block in net.blocks:
            local, part = bottleneck(block.local, local), block.attention
            tokens = tokens + part.output(attention(*part.qkv(part.attention_norm(tokens)).chunk(3, 1), part.heads))
            tokens = tokens + part.mlp(part.mlp_norm(tokens))
            low, (high,) = dwt(local)  # eq. 5
            token = F.layer_norm(tokens[0], tokens[0].shape) / (9 * channels) ** 0.5
            kernels = token.reshape(channels, 1, 3, 3).expand(-1, channels, -1, -1)
            changed = F.conv2d(high[:, :, 2], kernels, padding=1)  # eq. 6
            local = iwt((low, [torch.stack([high[:, :, 0], high[:, :, 1], changed], 2)]))  # eq. 7
        low, (high,) = dwt(local)
        local_cells.append(bottleneck(own, torch.cat([low, *high.unbind(2)], 1)))
        all_tokens.append(net.global_head.norm(tokens))

    block = net.local_head.non_local
    cells = torch.cat([x[0].flatten(1).T for x in local_cells])
    keys, values = (
        torch.cat([F.max_pool2d(layer(x), 2)[0].flatten(1).T for x in local_cells])
        for layer in (block.key, block.value)
    )
    p_c = net.local_head.classifier((cells + block.output(attention(block.query(cells), keys, values, 1))).mean(0))

    head, outputs = net.global_head, []
    first, heads = head.stage1.views, head.stage1.heads
    for i, (asking, second) in enumerate(zip(first, head.stage2.views, strict=True)):
        fused = 0
        for j, answering in enumerate(first):  # eq. 8-10
            answer = attention(
                asking.query(all_tokens[i]), answering.key(all_tokens[j]), answering.value(all_tokens[j]), heads
            )
            fused = fused + asking.output(asking.hidden(answer).relu())
        query = head.stage2.query.reshape(1, -1).expand(len(fused), -1)
        key, value = (second.key(fused), second.value(fused)) if second.key else (fused, fused)
        outputs.append(second.mlp(attention(query, key, value, heads)))  # eq. 11
    p_t = head.classifier(torch.cat(outputs, 1)[0])  # eq. 12
    return p_c + net.alpha * p_t  # eq. 13
