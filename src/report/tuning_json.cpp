#include <nlohmann/json.hpp>

#include "report/tuning.h"

namespace vkbench {
namespace {

using Json = nlohmann::ordered_json;

// Numbers and booleans as themselves, and the rest as strings.
Json typed(const std::string& text) {
  Json value = Json::parse(text, nullptr, false);
  return value.is_number() || value.is_boolean() ? value : Json(text);
}

Json object_of(const Fields& fields) {
  Json object = Json::object();
  for (const auto& [name, value] : fields) {
    object[name] = typed(value);
  }
  return object;
}

Json json_of(const TunedRange& range) {
  Json measured = Json::array();
  for (const std::string& size : range.sizes) {
    measured.push_back(typed(size));
  }
  return {{"when", object_of(range.when)},
          {"above", range.above.empty() ? Json() : typed(range.above)},
          {"up_to", measured.empty() ? Json() : measured.back()},
          {"kernel", range.kernel},
          {"tunables", object_of(range.tunables)},
          {"measured", measured},
          {"worst_loss", range.worst_loss},
          {"max_ulp", range.max_ulp}};
}

Json json_of(const DeviceTuning& table) {
  Json json{
      {"op", table.op},
      {"driver", table.driver},
      {"cache", table.cache},
      {"tolerance_override", table.tolerance_override ? Json(*table.tolerance_override) : Json()},
      {"fixed", object_of(table.fixed)},
      {"axis", table.axis.empty() ? Json() : Json(table.axis)},
      {"ranges", Json::array()},
      {"unserved", Json::array()},
      {"gain", Json()}};
  for (const TunedRange& range : table.ranges) {
    json["ranges"].push_back(json_of(range));
  }
  for (const Fields& problem : table.unserved) {
    json["unserved"].push_back(object_of(problem));
  }
  if (table.gain) {
    json["gain"] = {{"single_variant", table.gain->single_variant},
                    {"mean", table.gain->mean},
                    {"most", table.gain->most}};
  }
  return json;
}

}  // namespace

std::string tuning_json(const Tuning& tuning) {
  Json json{{"format", 1},
            {"max_ulp", tuning.max_ulp ? Json(*tuning.max_ulp) : Json()},
            {"devices", Json::object()}};
  for (const DeviceTuning& table : tuning.tables) {
    json["devices"][table.device].push_back(json_of(table));
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace vkbench
