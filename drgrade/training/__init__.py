"""The parts that the bundles' YAML wires into MONAI's engines."""
