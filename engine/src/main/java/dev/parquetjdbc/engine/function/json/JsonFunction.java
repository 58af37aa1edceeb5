package dev.parquetjdbc.engine.function.json;

import static dev.parquetjdbc.vectors.DataType.BIGINT;
import static dev.parquetjdbc.vectors.DataType.BOOLEAN;
import static dev.parquetjdbc.vectors.DataType.VARCHAR;

import dev.parquetjdbc.engine.expr.Expr;
import dev.parquetjdbc.engine.function.FunctionInfo;
import dev.parquetjdbc.engine.function.Functions;
import dev.parquetjdbc.engine.function.kernel.Binding;
import dev.parquetjdbc.engine.function.kernel.Configured;
import dev.parquetjdbc.engine.function.kernel.Definition;
import dev.parquetjdbc.engine.function.kernel.Signature;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DataType.Kind;
import dev.parquetjdbc.vectors.Fault;
import dev.parquetjdbc.vectors.FaultException;
import dev.parquetjdbc.vectors.text.JsonText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on JSON text. An array, map or row given to one is taken as its JSON. */
public enum JsonFunction implements Definition {
  JSON("json", "json", "The same JSON without white space."),
  JSON_VALID("json_valid", "text", "Whether the text is JSON."),
  JSON_EXTRACT(
      "json_extract json_query ->",
      "json, path",
      "The JSON at a path (`$.a[0]`, `/a/0`, a key or an index); an array of them if the path has `*`."),
  JSON_EXTRACT_STRING(
      "json_extract_string ->>",
      "json, path",
      "Like `json_extract`, but a string comes without quotes and null as NULL."),
  JSON_EXTRACT_PATH(
      "json_extract_path jsonb_extract_path",
      "json, key, ...",
      "The JSON reached by the keys in turn."),
  JSON_EXTRACT_PATH_TEXT(
      "json_extract_path_text jsonb_extract_path_text",
      "json, key, ...",
      "The text reached by the keys in turn."),
  JSON_VALUE(
      "json_value",
      "json, path",
      "The JSON at the path, or NULL if that is an array, an object or null."),
  JSON_EXISTS("json_exists", "json, path", "Whether the path leads to a value."),
  JSON_TYPE(
      "json_type",
      "json[, path]",
      "`OBJECT`, `ARRAY`, `VARCHAR`, `BIGINT`, `UBIGINT`, `DOUBLE`, `BOOLEAN` or `NULL`."),
  JSON_TYPEOF(
      "json_typeof jsonb_typeof",
      "json[, path]",
      "`object`, `array`, `string`, `number`, `boolean` or `null`."),
  JSON_ARRAY_LENGTH(
      "json_array_length jsonb_array_length",
      "json[, path]",
      "The number of elements; 0 if it is not an array."),
  JSON_KEYS("json_keys", "json[, path]", "An object's keys, as an array."),
  JSON_CONTAINS("json_contains", "json, part", "Whether the part is somewhere inside."),
  TO_JSON("to_json to_jsonb json_quote array_to_json row_to_json", "value", "The value as JSON."),
  JSON_ARRAY("json_array json_build_array jsonb_build_array", "value, ...", "A JSON array."),
  JSON_OBJECT(
      "json_object json_build_object jsonb_build_object", "key, value, ...", "A JSON object.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final FunctionInfo info;

  JsonFunction(String names, String arguments, String description) {
    info = FunctionInfo.of(FunctionInfo.Category.JSON, names, arguments, description);
  }

  @Override
  public FunctionInfo info() {
    return info;
  }

  @Override
  public Binding bind(Signature call) {
    return switch (this) {
      case JSON -> call.takes(VARCHAR).boxed(VARCHAR, row -> Json.parse(row.string(0)).toString());
      case JSON_VALID -> call.takes(VARCHAR).boxed(BOOLEAN, row -> isValid(row.string(0)));
      case JSON_EXTRACT -> atPath(call.arity(2), VARCHAR, Json::toString);
      case JSON_EXTRACT_STRING -> atPath(call.arity(2), VARCHAR, Json::unquoted);
      case JSON_EXTRACT_PATH -> byKeys(call, "json_extract");
      case JSON_EXTRACT_PATH_TEXT -> byKeys(call, "json_extract_string");
      case JSON_VALUE ->
          atPath(
              call.arity(2),
              VARCHAR,
              value ->
                  value.isArray() || value.isObject() || value.unquoted() == null
                      ? null
                      : value.toString());
      case JSON_EXISTS ->
          withPath(call.arity(2))
              .boxed(
                  BOOLEAN,
                  row -> !new JsonPath(row.string(1)).find(Json.parse(row.string(0))).isEmpty());
      case JSON_TYPE -> atPath(call, VARCHAR, Json::typeName);
      case JSON_TYPEOF -> atPath(call, VARCHAR, Json::standardTypeName);
      case JSON_ARRAY_LENGTH ->
          atPath(call, BIGINT, value -> value.isArray() ? value.children().size() : 0);
      case JSON_KEYS -> atPath(call, DataType.array(VARCHAR), Json::keys);
      case JSON_CONTAINS ->
          call.takes(VARCHAR, VARCHAR)
              .boxed(BOOLEAN, row -> Json.parse(row.string(0)).contains(Json.parse(row.string(1))));
      case TO_JSON ->
          isJson(call.arity(1).get(0))
              ? Binding.to(call.get(0))
              : call.boxed(VARCHAR, row -> JsonText.of(row.type(0), row.value(0), row.zone()));
      case JSON_ARRAY -> enclosed("[", call.all().stream().map(JsonFunction::member).toList(), "]");
      case JSON_OBJECT -> object(call.require(call.size() % 2 == 0));
    };
  }

  private static boolean isValid(String text) {
    try {
      Json.parse(text);
      return true;
    } catch (FaultException malformed) {
      return false;
    }
  }

  /** JSON has no type of its own, so it is known by the function that made it. */
  private static boolean isJson(Expr value) {
    return value.type().kind() == Kind.VARCHAR
        && Stream.of("json", "json_extract", "to_json").anyMatch(value::isCall);
  }

  private static Signature withPath(Signature call) {
    call.require(call.size() < 2 || !call.type(1).isNested());
    if (call.size() == 2 && call.type(1).isInteger()) {
      call.set(1, Functions.call("||", Functions.call("||", text("$["), call.get(1)), text("]")));
    }
    return call.orDefault(1, VARCHAR, "$").takes(VARCHAR, VARCHAR);
  }

  private static Binding atPath(
      Signature call, DataType each, Function<Json, @Nullable Object> result) {
    boolean several =
        withPath(call).literal(1) instanceof String path && new JsonPath(path).hasWildcard();
    DataType type = several ? DataType.array(each) : each;
    return call.returns(
        type,
        Configured.boxed(
            1,
            type,
            text -> {
              JsonPath path = new JsonPath(text);
              if (path.hasWildcard() && !several) {
                throw Fault.INVALID_ARGUMENT.error("A JSON path with * must be a constant");
              }
              return row -> {
                List<Json> found = path.find(Json.parse(row.string(0)));
                return several
                    ? found.stream().map(result).toList()
                    : found.isEmpty() ? null : result.apply(found.get(0));
              };
            }));
  }

  private static Binding byKeys(Signature call, String last) {
    Expr value = call.atLeast(2).get(0);
    for (int i = 1; i < call.size(); i++) {
      boolean digits = call.literal(i) instanceof String key && key.matches("\\d+");
      value =
          Functions.call(
              i == call.size() - 1 ? last : "json_extract",
              value,
              digits ? text("/" + call.literal(i)) : call.get(i));
    }
    return Binding.to(value);
  }

  private static Expr text(String text) {
    return new Expr.Literal(VARCHAR, text);
  }

  private static Expr member(Expr value) {
    return Functions.call("coalesce", Functions.call("to_json", value), text("null"));
  }

  private static Binding object(Signature call) {
    List<Expr> members = new ArrayList<>();
    for (int i = 0; i < call.size(); i += 2) {
      Expr key = Functions.call("to_json", call.cast(i, VARCHAR).get(i));
      members.add(
          Functions.call("||", Functions.call("||", key, text(":")), member(call.get(i + 1))));
    }
    return enclosed("{", members, "}");
  }

  private static Binding enclosed(String open, List<Expr> members, String close) {
    List<Expr> joined = new ArrayList<>(List.of(text(","), new Expr.Literal(VARCHAR, null)));
    joined.addAll(members);
    return Binding.to(
        "json",
        Functions.call("concat", text(open), Functions.call("concat_ws", joined), text(close)));
  }
}
