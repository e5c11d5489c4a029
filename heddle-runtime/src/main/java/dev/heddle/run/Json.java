package dev.heddle.run;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A JSON value that knows its path, so that the {@link IllegalArgumentException} for a value of the
 * wrong kind can say where it is.
 */
record Json(JsonElement value, String path) {
  static Json parse(String text) {
    JsonReader reader = new JsonReader(new StringReader(text));
    reader.setStrictness(Strictness.STRICT);
    try {
      JsonElement root = JsonParser.parseReader(reader);
      if (reader.peek() != JsonToken.END_DOCUMENT) {
        throw new JsonParseException("text follows the value");
      }
      return new Json(root, "$");
    } catch (IOException | JsonParseException e) {
      throw new IllegalArgumentException("the JSON is damaged at " + reader.getPath(), e);
    }
  }

  Json member(String name) {
    return optional(name)
        .orElseThrow(() -> new IllegalArgumentException(path + "." + name + " is missing"));
  }

  Optional<Json> optional(String name) {
    return Optional.ofNullable(object().get(name)).map(found -> new Json(found, path + "." + name));
  }

  Map<String, Json> members() {
    Map<String, Json> members = new LinkedHashMap<>();
    object().keySet().forEach(name -> members.put(name, member(name)));
    return members;
  }

  List<Json> elements() {
    if (!(value instanceof JsonArray array)) {
      throw mustBe("an array");
    }
    return IntStream.range(0, array.size())
        .mapToObj(i -> new Json(array.get(i), path + "[" + i + "]"))
        .toList();
  }

  String string() {
    if (value instanceof JsonPrimitive primitive && primitive.isString()) {
      return primitive.getAsString();
    }
    throw mustBe("a string");
  }

  /** Returns what {@code parser} makes of a string that should be {@code expected}. */
  <T> T string(String expected, Function<String, T> parser) {
    try {
      return parser.apply(string());
    } catch (IllegalArgumentException e) {
      throw mustBe(expected);
    }
  }

  boolean truth() {
    if (value instanceof JsonPrimitive primitive && primitive.isBoolean()) {
      return primitive.getAsBoolean();
    }
    throw mustBe("true or false");
  }

  long integer(long min, long max) {
    String expected = "a whole number from " + min + " to " + max;
    long number;
    try {
      number = Long.parseLong(value.toString());
    } catch (NumberFormatException e) {
      throw mustBe(expected);
    }
    if (number < min || number > max) {
      throw mustBe(expected);
    }
    return number;
  }

  IllegalArgumentException mustBe(String expected) {
    return new IllegalArgumentException(path + " must be " + expected);
  }

  private JsonObject object() {
    if (value instanceof JsonObject object) {
      return object;
    }
    throw mustBe("an object");
  }
}
