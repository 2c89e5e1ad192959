#include "spec/yaml.h"

#include <fmt/format.h>

#include "fixture.h"

namespace vkbench::testing {
namespace {

std::string outline(const spec::Tree& tree) {
  std::string text = tree.key.empty() ? "" : tree.key + "=";
  for (const spec::Tree& child : tree.children()) {
    text += fmt::format("<{}>", outline(child));
  }
  return text + (tree.kind == spec::Tree::Kind::dropped ? "~" : tree.scalar);
}

std::string read(std::string_view yaml) { return outline(spec::parse_yaml(yaml, "f")); }

std::string refusal(std::string_view yaml) {
  return error_of([&] { read(yaml); });
}

TEST(Yaml, ReadsEveryScalarAsText) {
  EXPECT_EQ(read("y: off\nn: 1e-6\n0.10: 010"), "<y=off><n=1e-6><0.10=010>");
}

TEST(Yaml, TellsNullFromNoValue) {
  EXPECT_EQ(read("a:\nnull_b: ~\nc: null\nd: {e: , f: ~}\n"), "<a=><null_b=~><c=~><d=<e=><f=~>>");
}

TEST(Yaml, IgnoresHowTheFileWasSaved) {
  for (const char* saved :
       {"a:\r\n  b: |\r\n    x\r\n  c: 1\r\n", "a:\r  b: |\r    x\r  c: 1\r",
        "\uFEFFa:\n  b: |\n    x\n  c: 1", "a:\n\tb:\t|\n\t\tx\n\tc: 1\t\n",
        "---\na:\n  b: |\n    x\n  c: 1\n...\n", "a:\n  b: |\n    x\n  c: 1\n---\n",
        "a:\n\u00A0 b:\u00A0|\n    x\n  c: 1"}) {
    EXPECT_EQ(read(saved), "<a=<b=x\n><c=1>>") << saved;
  }
}

TEST(Yaml, RefusesTabsWhoseWidthMatters) {
  EXPECT_THAT(refusal("a:\n  b:\n\tc: 1\n"), HasSubstr("f:3: tabs and spaces are mixed"));
}

TEST(Yaml, KeepsCommasInsideCalls) {
  EXPECT_EQ(read("[min(a, max(b,c), -d), e]"), "<min(a, max(b, c), -d)><e>");
  EXPECT_EQ(read("{N: cdiv(a, b), M: $(min(a, b, c))}"), "<N=cdiv(a, b)><M=$(min(a, b, c))>");
  EXPECT_EQ(read("{N: f(a, b) * g(a, b)}"), "<N=f(a, b) * g(a, b)>");
}

TEST(Yaml, AnUnclosedCallSwallowsNoKeyOrQuotedItem) {
  EXPECT_EQ(read("{N: cdiv(a, M: b)}"), "<N=cdiv(a><M=b)>");
  EXPECT_EQ(read("['(', a]"), "<(><a>");
}

TEST(Yaml, MergeKeysYieldToOwnKeysAndToEarlierSources) {
  EXPECT_EQ(read("- &p {a: 1, b: 1}\n- &q {b: 2, c: 2}\n- {a: 3, <<: [*p, *q]}\n- {<<: *p, a: 4}"),
            "<<a=1><b=1>><<b=2><c=2>><<a=3><b=1><c=2>><<a=4><b=1>>");
}

TEST(Yaml, NamesTheLineAndCause) {
  EXPECT_EQ(refusal("a: 1\nb: 2\na: 3\n"), "f:3: duplicate key 'a', first given on line 1");
  EXPECT_THAT(refusal("a: 1\n---\nb: 2\n"), HasSubstr("f:3: a second YAML document"));
  EXPECT_THAT(refusal("a: 1\n---\n---\nb: 2\n"), HasSubstr("a second YAML document"));
  EXPECT_THAT(refusal("a: 1\nwhere: !half\n"), HasSubstr("f:2: YAML reads '!' as a tag"));
  EXPECT_THAT(refusal("where: ! half\n"), HasSubstr("f:1: YAML reads '!' as a tag"));
  EXPECT_THAT(refusal("a: \"open\nb: 2\n"), HasSubstr("f:1: this quote is never closed"));
  EXPECT_THAT(refusal("a: 1\nb: [1, 2\nc: 3\nd: 4\n"), HasSubstr("f:2: brackets"));
  EXPECT_THAT(refusal("a: 1\nb: {fill: x[i] = 0}\n"), HasSubstr("f:2: brackets"));
  EXPECT_THAT(refusal("a: 1\n  b: 2\n"), HasSubstr("f:2: unexpected ':'"));
  EXPECT_THAT(refusal({"\xFF\xFE"
                       "a\0:\0",
                       6}),
              HasSubstr("f:1: not UTF-8"));
  EXPECT_THAT(refusal("```yaml\na: 1\n```"), HasSubstr("f:1: YAML text cannot start with `"));
  EXPECT_THAT(refusal("a: &a [*a]\n"), HasSubstr("f:1: an alias cannot stand inside"));
}

TEST(Yaml, RefusesWhatPassesALimit) {
  std::string laughs = "a0: &a0 [x, x]\n";
  std::string deep = "a0: &a0 [x]\n";
  std::string wide;
  for (int i = 1; i < 1100; ++i) {
    laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
    deep += fmt::format("a{0}: &a{0} [*a{1}]\n", i, i - 1);
    wide += fmt::format("a{}: 1\n", i);
  }
  EXPECT_THAT(refusal(laughs), HasSubstr("limit of 4 MiB"));
  EXPECT_THAT(refusal(deep), HasSubstr("limit of 32 levels"));
  EXPECT_THAT(refusal(std::string(5000, '[')), HasSubstr("limit of 32 levels"));
  EXPECT_THAT(refusal(wide), HasSubstr("limited to 1024 keys"));
}

}  // namespace
}  // namespace vkbench::testing
