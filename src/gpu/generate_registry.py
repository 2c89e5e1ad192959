"""Writes the tables that gpu/registry.h declares.

usage: generate_registry.py VK_XML SPIRV_GRAMMAR_JSON OUTPUT_CPP
"""

import json
import re
import sys
import xml.etree.ElementTree as ET
from collections.abc import Iterable, Iterator
from pathlib import Path

# Wanted though the registry ties them to no shader, or though they add commands.
ALSO_ENABLED = [
    "VK_EXT_subgroup_size_control",
    "VK_KHR_maintenance4",
    "VK_KHR_pipeline_executable_properties",
    "VK_KHR_portability_subset",
    "VK_KHR_zero_initialize_workgroup_memory",
    "VK_NV_cooperative_vector",
]
OLDEST_MINOR = 2
NEVER = 99
PROPERTY_STRUCTS = {
    "VkPhysicalDeviceVulkan11Properties": "v11",
    "VkPhysicalDeviceVulkan12Properties": "v12",
}


def minor_of(version: str) -> int:
    return int(version[-1]) if version.startswith("VK_VERSION_1_") else NEVER


class Registry:
    def __init__(self, path: str) -> None:
        self.root = ET.parse(path).getroot()
        self.types = {t.attrib["name"]: t for t in self.root.iterfind("types/type[@name]")}
        self.extensions = {
            e.attrib["name"]: e
            for e in self.root.iterfind("extensions/extension[@type='device']")
            if "vulkan" in e.attrib["supported"].split(",")
        }
        self.enabled = self.choose_extensions()

    def promoted_in(self, extension: str) -> int:
        return minor_of(self.extensions[extension].get("promotedto", ""))

    def with_dependencies(self, name: str) -> set[str]:
        """The extension and those that it needs, less all that every usable device has as core."""
        if name not in self.extensions or self.promoted_in(name) <= OLDEST_MINOR:
            return set()
        extension = self.extensions[name]
        needs = re.findall(r"\w+", extension.get("depends") or extension.get("requires") or "")
        return {name}.union(*map(self.with_dependencies, needs))

    def adds_commands(self, extension: str) -> bool:
        return extension not in ALSO_ENABLED and any(
            not command.attrib["name"].startswith("vkGetPhysicalDevice")
            for command in self.extensions[extension].iterfind("require/command")
        )

    def choose_extensions(self) -> list[str]:
        """Those for shaders alone. One that adds commands, as ray tracing does, is of no use
        without them, and can slow a device's start or rule out another extension."""
        wanted = [
            name
            for enable in self.root.iterfind("*/*/enable")
            for name in re.findall(r"\w+", enable.get("extension") or enable.get("requires") or "")
            if name in self.extensions and not self.extensions[name].get("provisional")
        ]
        families = map(self.with_dependencies, wanted + ALSO_ENABLED)
        return sorted({e for f in families if not any(map(self.adds_commands, f)) for e in f})

    def feature_structs(self) -> Iterator[tuple[str, int, str]]:
        """Each struct's name, with the version or else the extension that brings it."""
        for name in self.types:
            if version := re.fullmatch(r"VkPhysicalDeviceVulkan1(\d)Features", name):
                yield name, int(version[1]), ""
        for extension in self.enabled:
            if self.extensions[extension].get("provisional"):  # Not in vulkan_core.h.
                continue
            for listed in self.extensions[extension].iterfind("require/type"):
                struct = self.types.get(listed.attrib["name"], listed)
                struct = self.types.get(struct.get("alias", ""), struct)
                if "VkPhysicalDeviceFeatures2" in struct.get("structextends", ""):
                    yield struct.attrib["name"], NEVER, extension

    def members(self, struct: str) -> list[str]:
        return [
            member.findtext("name", "")
            for member in self.types[struct].iterfind("member")
            if member.findtext("type") == "VkBool32"
        ]

    def ways_to_enable(self, entry: ET.Element) -> Iterator[tuple[str, str]]:
        """Pairs of a feature or property, and a version or extension, that allow it together."""
        for enable in entry.iterfind("enable"):
            if enable.get("property", "") not in ("", *PROPERTY_STRUCTS):
                continue
            providers = enable.get("requires") or enable.get("extension") or enable.get("version")
            for provider in (providers or "").replace("VK_API_", "VK_").split(","):
                if provider in self.enabled or minor_of(provider) != NEVER:
                    yield enable.get("feature") or property_name(enable), provider


def property_name(enable: ET.Element) -> str:
    value = enable.get("value", "")
    return enable.attrib["member"] if value == "VK_TRUE" else value


def table(row_type: str, name: str, rows: Iterable[str]) -> str:
    body = "".join(f"    {{{row}}},\n" for row in dict.fromkeys(rows))
    return (
        f"constexpr {row_type} {name}Rows[] = {{\n{body}}};\n"
        f"const std::span<const {row_type}> {name} = {name}Rows;\n\n"
    )


def struct_rows(registry: Registry) -> Iterator[str]:
    for name, minor, extension in registry.feature_structs():
        structure_type = registry.types[name].findall("member")[0].attrib["values"]
        members = " ".join(registry.members(name))
        yield f'{structure_type}, sizeof({name}), {minor}, "{extension}", "{members}"'


def property_rows(registry: Registry) -> Iterator[str]:
    for enable in registry.root.iterfind("*/*/enable[@property]"):
        if struct := PROPERTY_STRUCTS.get(enable.attrib["property"]):
            test = f"(has.{struct}.{enable.attrib['member']} & {enable.attrib['value']}) != 0"
            yield f'"{property_name(enable)}", [](const Properties& has) {{ return {test}; }}'


def enable_rows(registry: Registry, capabilities: dict[str, int]) -> Iterator[str]:
    for entry in [*registry.root.iter("spirvextension"), *registry.root.iter("spirvcapability")]:
        name = entry.attrib["name"]
        number = capabilities.get(name, "kNoCapability")
        for feature, provider in registry.ways_to_enable(entry):
            yield f'"{name}", {number}, "{feature}", "{provider}"'


def capability_numbers(grammar: str) -> dict[str, int]:
    kinds = json.loads(Path(grammar).read_bytes())["operand_kinds"]
    return {
        name: capability["value"]
        for capability in next(k for k in kinds if k["kind"] == "Capability")["enumerants"]
        for name in [capability["enumerant"], *capability.get("aliases", [])]
    }


def main(vk_xml: str, grammar: str, output: str) -> None:
    registry = Registry(vk_xml)
    extensions = (f'"{name}", {registry.promoted_in(name)}' for name in registry.enabled)
    Path(output).write_text(
        '#include "gpu/registry.h"\n\nnamespace vkbench::registry {\n\n'
        "const std::string_view kCoreFeatures = "
        f'"{" ".join(registry.members("VkPhysicalDeviceFeatures"))}";\n\n'
        + table("Extension", "kExtensions", extensions)
        + table("FeatureStruct", "kFeatureStructs", struct_rows(registry))
        + table("Property", "kProperties", property_rows(registry))
        + table("Enable", "kEnables", enable_rows(registry, capability_numbers(grammar)))
        + "}  // namespace vkbench::registry\n"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
