"""Any timm model as a grader: of one view, or of several as in the `_MV` rows of WGLIN's tables."""

import torch
from torch import Tensor, nn

from .backbones import create_backbone


class Baseline(nn.Module):
    """Takes `(batch, channels, H, W)`, or with `num_views` `(batch, views, channels, H, W)` and which are `present`.

    Views share the backbone, and one linear layer reads their features side by side.
    """

    def __init__(
        self,
        backbone: str = "resnet18",
        num_views: int | None = None,
        in_channels: int = 3,
        num_classes: int = 5,
        pretrained: bool | str = False,
        image_size: int | None = None,
    ) -> None:
        super().__init__()
        self.views = num_views or 1
        self.backbone = create_backbone(backbone, pretrained, image_size, num_classes=0, in_chans=in_channels)
        self.channels_last = getattr(self.backbone, "output_fmt", "NCHW") == "NHWC"
        self.classifier = nn.Linear(self.views * self.backbone.head_hidden_size, num_classes)

    def forward(self, images: Tensor, present: Tensor | None = None) -> Tensor:
        flat = images.reshape(-1, images.shape[-3], images.shape[-2], images.shape[-1])
        if present is None:
            return self._classify(self.backbone(flat), None)
        # Absent views never enter the backbone, so they stay out of its batch-norm statistics too.
        found = self.backbone(flat[present.flatten()])
        return self._classify(
            found.new_zeros(flat.shape[0], found.shape[1]).index_put([present.flatten()], found), present
        )

    def _classify(self, features: Tensor, present: Tensor | None) -> Tensor:
        features = features.reshape(-1, self.views, features.shape[1])
        if present is not None:
            features = features * (self.views * present / present.sum(1, keepdim=True))[:, :, None]
        return self.classifier(features.flatten(1))

    def explain(self, images: Tensor, present: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Logits, and class activation maps. Where the backbone's head is not just a pool, the maps are flat."""
        cells = self.backbone.forward_features(images.reshape(-1, *images.shape[-3:]))
        pooled = self.backbone.forward_head(cells)
        if cells.dim() == 4 and not self.channels_last:
            cells = cells.permute(0, 2, 3, 1)
        if cells.dim() != 4 or cells.shape[3] != pooled.shape[1]:
            cells = pooled[:, None, None]
        weights = self.classifier.weight.unflatten(1, (self.views, -1)) * self.views
        maps = torch.einsum("bvhwf,cvf->bvchw", cells.unflatten(0, (-1, self.views)), weights)
        maps = maps + self.classifier.bias[:, None, None]
        return self._classify(pooled, present), maps if images.dim() == 5 else maps[:, 0]
