#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/yaml_node.hpp"

// A struct's keys are listed once, in a describe(Fields&, T&), and that list both reads and writes it.
namespace hetsched::yaml {

// One direction of that: from a map into a struct, or from a struct into a map.
class Fields {
 public:
  Fields() = default;
  explicit Fields(const YamlNode& source) : source_(&source) {}

  // `form` has read(node, value) and write(value). A key left out keeps the value that the struct has.
  template <class T, class Form>
  void key(std::string_view name, T& value, const Form& form) {
    keys_.push_back(name);
    if (source_ == nullptr) {
      written_.add(name, form.write(value));
    } else if (const YamlNode* node = source_->find(name)) {
      form.read(*node, value);
    }
  }

  template <class T, class Form>
  void key(std::string_view name, std::optional<T>& value, const Form& form) {
    if (source_ != nullptr && source_->find(name) != nullptr) value = std::optional<T>(T{});
    if (value) {
      key(name, *value, form);
    } else {
      keys_.push_back(name);
    }
  }

  template <class T, class Form>
  void required(std::string_view name, T& value, const Form& form) {
    required_.push_back(name);
    key(name, value, form);
  }

  // For what no single key can tell. It comes after all keys, and an unknown or missing one is reported first.
  void refuse_if(bool is_wrong, const std::string& cause) const {
    if (source_ == nullptr || !is_wrong) return;
    finish_reading();
    source_->fail(cause);
  }

  bool reading() const { return source_ != nullptr; }
  // Refuses unknown keys, then missing ones: a misspelt key is both, and the first message is the useful one.
  void finish_reading() const;
  // Without the optional keys that `defaults` has written too, with the same value.
  YamlNode finish_writing(const Fields& defaults) const;

 private:
  const YamlNode* source_ = nullptr;
  YamlNode written_ = YamlNode::map();
  std::vector<std::string_view> keys_;
  std::vector<std::string_view> required_;
};

template <class T>
struct Form {
  void (*read)(const YamlNode& node, T& value);
  YamlNode (*write)(const T& value);
};

// Quantities are written with a unit, and read back to the last bit.
extern const Form<std::string> text;
extern const Form<std::string> name;  // text that is not empty
extern const Form<bool> flag;
extern const Form<double> number;  // not negative
extern const Form<double> fraction;
extern const Form<Seconds> seconds;
extern const Form<Bytes> bytes;
extern const Form<BytesPerSecond> bandwidth;  // above zero, or `unlimited`
extern const Form<Watts> watts;
extern const Form<double> speed;

struct Count {
  std::int64_t least;
  std::int64_t most;
  void read(const YamlNode& node, std::uint32_t& value) const {
    value = static_cast<std::uint32_t>(node.integer(least, most));
  }
  static YamlNode write(std::uint32_t value) { return YamlNode::scalar(std::to_string(value)); }
};

// An enumeration, or a bool, by the names of its values in order.
struct Choice {
  std::vector<std::string_view> names;
  template <class T>
  void read(const YamlNode& node, T& value) const {
    value = static_cast<T>(node.choice(names));
  }
  template <class T>
  YamlNode write(T value) const {
    return YamlNode::scalar(names[static_cast<std::size_t>(value)]);
  }
};

// A struct, through the describe() that argument-dependent lookup finds.
struct Map {
  template <class T>
  static void read(const YamlNode& node, T& value) {
    Fields fields(node);
    describe(fields, value);
    fields.finish_reading();
  }
  template <class T>
  static YamlNode write(T value, T left_out = {}) {
    Fields fields;
    describe(fields, value);
    Fields defaults;
    describe(defaults, left_out);
    return fields.finish_writing(defaults);
  }
};
inline constexpr Map map;

template <class ItemForm>
struct List {
  ItemForm form;
  template <class T>
  void read(const YamlNode& node, std::vector<T>& values) const {
    values.clear();
    for (const YamlNode& item : node.items()) form.read(item, values.emplace_back());
  }
  template <class T>
  YamlNode write(const std::vector<T>& values) const {
    YamlNode items = YamlNode::list();
    for (const T& value : values) items.add(form.write(value));
    return items;
  }
};

template <class ItemForm>
List<ItemForm> list_of(ItemForm form) {
  return {form};
}

}  // namespace hetsched::yaml
