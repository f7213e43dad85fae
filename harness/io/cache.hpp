#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace lagbench {

/// A text that changes when the file does.
std::string edition_of(const std::filesystem::path& path);

std::shared_ptr<const void> cached_object(const std::string& key,
                                          const std::function<std::shared_ptr<const void>()>& make);

/// What `make` gave for the same key not long ago, or else what it gives now. So all the variants, seeds and threads
/// that name one large file share one copy. The key must say all that the result depends on, its type too.
template <class Object, class Make>
std::shared_ptr<const Object> cached(const std::string& key, const Make& make) {
  return std::static_pointer_cast<const Object>(cached_object(key, make));
}

}  // namespace lagbench
