#include "spec/vocabulary.h"

#include "base/text.h"
#include "spec/names.h"

namespace vkbench::spec {
namespace {

void find_words(const Tree& tree, const Formats& formats, std::vector<Tree>& words) {
  for (const Tree& child : tree.children()) {
    if (tree.key == "one_of" && is_identifier(child.scalar) && !is_reserved_name(child.scalar) &&
        !formats.find(child.scalar)) {
      words.push_back(child);
      words.back().key = child.scalar;
    }
    find_words(child, formats, words);
  }
}

}  // namespace

Vocabulary::Vocabulary(const Lineage& lineage) : formats(lineage.operation.section("formats")) {
  for (const Tree* tree :
       {&lineage.operation, &lineage.parents.kernels, &lineage.parents.defaults}) {
    find_words(*tree, formats, words);
  }
  for (const Tree& param : lineage.parent_params) {
    find_words(param, formats, words);
  }
  std::vector<std::string> texts(words.size());
  std::ranges::transform(words, texts.begin(), &Tree::key);
  Definitions made;
  made.constant = [known = formats, texts](const std::string& name) -> std::optional<Value> {
    if (const auto format = known.find(name)) {
      return format->type;
    }
    return contains(texts, name) ? std::optional(Word{name}) : std::nullopt;
  };
  define_functions(lineage.operation.section("functions"), made);
  definitions = std::make_shared<const Definitions>(std::move(made));
}

std::vector<std::string> Vocabulary::constants() const {
  std::vector<std::string> names = formats.names();
  for (const Tree& word : words) {
    add_once(names, word.key);
  }
  return names;
}

}  // namespace vkbench::spec
