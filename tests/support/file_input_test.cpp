#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/yaml_node.hpp"
#include "tests/harness/catch.hpp"
#include "tests/harness/scratch.hpp"

namespace hetsched {

TEST_CASE("a file reads the same gzipped or with a byte-order mark") {
  const test::Scratch folder;
  write_file(folder.path() / "a.gz", "\xef\xbb\xbfxyz");
  CHECK(std::filesystem::file_size(folder.path() / "a.gz") > 18);
  CHECK(read_file(folder.path() / "a.gz") == "xyz");
  CHECK(read_file(folder.write("b", "x")) == "x");
}

TEST_CASE("a truncated or oversized file is refused") {
  const test::Scratch folder;
  const std::filesystem::path path = folder.path() / "a.gz";
  write_file(path, std::string(2 * limits::mebibyte, 'a'));
  CHECK_THROWS_WITH(read_file(path, limits::mebibyte), ContainsSubstring("over the size limit of 1 MiB"));
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 4);
  CHECK_THROWS_WITH(read_file(path), ContainsSubstring("a.gz: the gzipped file is truncated"));
  CHECK_THROWS_AS(read_file(folder.path()), InputError);
}

TEST_CASE("gzipped files may be joined or padded, but not cut anywhere or damaged") {
  const test::Scratch folder;
  const auto packed = [&](const std::string& text) {
    write_file(folder.path() / "part.gz", text);
    std::ifstream file(folder.path() / "part.gz", std::ios::binary);
    return std::string(std::istreambuf_iterator<char>(file), {});
  };
  const std::string text(1 << 17, 'a');
  std::string whole = packed(text);
  CHECK(read_file(folder.write("joined", whole + packed("b"))) == text + "b");
  for (std::size_t padding : {1, 2, 1 << 16})
    CHECK(read_file(folder.write("padded", whole + std::string(padding, '\0'))) == text);
  for (std::size_t size = 2; size < whole.size(); ++size)
    CHECK_THROWS_WITH(read_file(folder.write("cut", whole.substr(0, size))), ContainsSubstring("is truncated"));
  ++whole[whole.size() - 8];  // the checksum
  CHECK_THROWS_WITH(read_file(folder.write("damaged", whole)), ContainsSubstring("is damaged"));
}

TEST_CASE("an output replaces the old file only when it is whole, and through a link") {
  const test::Scratch folder;
  const std::string path = folder.write("out", "old");
  OutputFile(path).write("abandoned");
  CHECK(read_file(path) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);

  std::filesystem::create_symlink(path, folder.path() / "link");
  write_file(folder.path() / "link", "new");
  CHECK(read_file(path) == "new");
  CHECK_THROWS_AS(write_file(folder.path() / "absent" / "out", ""), InputError);
}

TEST_CASE("YAML anchors and merges are expanded, and a map's own keys win") {
  const YamlNode root = YamlNode::parse("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}\n---\n", "f");
  CHECK(root.at("b").at("x").number() == 1);
  CHECK(root.at("B").at("Y").number() == 3);
}

TEST_CASE("YAML that is damaged or stands for too much is refused with its line") {
  const auto parse = [](const std::string& text) { return YamlNode::parse(text, "f"); };
  CHECK_THROWS_WITH(parse("a: 1\nb: 2\na: 3"), ContainsSubstring("f:3: duplicate key 'a'"));
  CHECK_THROWS_WITH(parse("a: 1\nA: 3").allow_keys({"a"}), ContainsSubstring("f:2: duplicate key 'A'"));
  CHECK_THROWS_WITH(parse("a: 1\nb: {c: 1, d"), ContainsSubstring("truncated"));
  CHECK_THROWS_WITH(parse("a:\n\t- b"),
                    ContainsSubstring("f:2: not valid YAML at '- b'") && ContainsSubstring("not tabs"));
  CHECK_THROWS_WITH(parse("a: 1\n---\nb: 1"), ContainsSubstring("f:3: a second YAML document"));
  CHECK_THROWS_WITH(parse("a: &a [*a]"), ContainsSubstring("inside the value"));
  CHECK_THROWS_WITH(parse("\nversion: 2").version(1), ContainsSubstring("f:2: version 2 is newer"));
  CHECK_THROWS_WITH(parse(std::string(100, '[') + std::string(100, ']')), ContainsSubstring("nesting"));
  CHECK_THROWS_WITH(parse(std::string(1000000, '[')), ContainsSubstring("nesting"));
  std::string doubling = "- &0 " + std::string(1000000, 'x');
  for (int i = 1; i < 40; ++i) {
    const std::string before = "*" + std::to_string(i - 1);
    doubling.append("\n- &").append(std::to_string(i)).append(" [").append(before).append(", ").append(before) += ']';
  }
  CHECK_THROWS_WITH(parse(doubling), ContainsSubstring("aliases expand"));
}

TEST_CASE("a path picks list items by name, dots included, or else by position") {
  YamlNode root = YamlNode::parse("named: [{name: a}, {name: a.1}]\nplain: [{x: 1}]", "f");
  const YamlNode seven = YamlNode::scalar("7", "here");
  root.set("named.a.1.link.x", seven);
  root.set("plain.0.x", seven);
  CHECK(root == YamlNode::parse("named: [{name: a}, {name: a.1, link: {x: 7}}]\nplain: [{x: 7}]", "g"));
  CHECK(YamlNode::parse(root.dump(), "g") == root);
  CHECK_THROWS_WITH(root.set("named.b.x", seven), ContainsSubstring("here: named: unknown item 'b'"));
  CHECK_THROWS_WITH(root.set("plain.0.x.y", seven), ContainsSubstring("single value"));
}

}  // namespace hetsched
