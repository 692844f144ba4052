// The standard algorithms on whole containers, which C++17 lacks.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

namespace wavefft {

// A test or a key may also be a pointer to a member.
template <class Range, class Test>
bool any_of(const Range& items, const Test& test) {
  return std::any_of(std::begin(items), std::end(items), [&](auto& item) { return std::invoke(test, item); });
}

template <class Range, class Test>
bool all_of(const Range& items, const Test& test) {
  return !any_of(items, std::not_fn(std::cref(test)));
}

template <class Range, class Test>
auto find_if(Range& items, const Test& test) {
  return std::find_if(std::begin(items), std::end(items), test);
}

template <class T, class Test>
void erase_if(std::vector<T>& items, const Test& test) {
  items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
}

template <class T, class Range>
void append(std::vector<T>& items, const Range& more) {
  items.insert(items.end(), more.begin(), more.end());
}

// What the function gives for each item, called in order.
template <class Range, class Function>
auto mapped(Range&& items, const Function& function) {
  std::vector<std::decay_t<std::invoke_result_t<Function, decltype(*std::begin(items))>>> results;
  results.reserve(std::size(items));
  for (auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

// Items with equal keys stay in order.
template <class Range, class Key>
void sort_by(Range& items, const Key& key) {
  const auto is_before = [&](auto& a, auto& b) { return std::invoke(key, a) < std::invoke(key, b); };
  if (std::size(items) > 16) return std::stable_sort(std::begin(items), std::end(items), is_before);
  // That allocates, which the planner's many short lists cannot afford.
  for (auto item = std::begin(items); item != std::end(items); ++item)
    std::rotate(std::upper_bound(std::begin(items), item, *item, is_before), item, item + 1);
}

template <class T>
void sort_unique(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace wavefft
