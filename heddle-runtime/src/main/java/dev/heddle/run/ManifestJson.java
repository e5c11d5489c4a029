package dev.heddle.run;

import com.google.gson.FormattingStyle;
import com.google.gson.stream.JsonWriter;
import dev.heddle.run.Manifest.Saved;
import java.io.IOException;
import java.io.Writer;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The manifest as JSON, in the format that docs/recordings.md describes. */
final class ManifestJson {
  private static final String FORMAT = "heddle-recording";
  private static final int VERSION = 1;

  private ManifestJson() {}

  /** Reads a manifest, or throws an {@link IllegalArgumentException} that names the bad member. */
  static Manifest read(String text) {
    Json root = Json.parse(text);
    if (!root.member("format").string().equals(FORMAT)) {
      throw root.member("format").mustBe('"' + FORMAT + '"');
    }
    long version = root.member("version").integer(1, Long.MAX_VALUE);
    if (version > VERSION) {
      throw new IllegalArgumentException(
          "format version %d is newer than this Heddle reads (%d); upgrade Heddle"
              .formatted(version, VERSION));
    }
    Map<String, Long> functions = new TreeMap<>();
    root.member("functions").members().forEach((name, at) -> functions.put(name, address(at)));
    return new Manifest(
        root.member("module").string(),
        root.member("device").string(),
        root.member("schedule").integer(Long.MIN_VALUE, Long.MAX_VALUE),
        root.optional("weakMemory").map(Json::truth).orElse(false),
        readLimits(root),
        readCall(root),
        root.member("buffers").elements().stream().map(ManifestJson::readBuffer).toList(),
        root.member("variables").elements().stream().map(ManifestJson::readSaved).toList(),
        functions,
        root.optional("fault").map(Json::string));
  }

  private static Map<Limit, Long> readLimits(Json root) {
    Map<Limit, Long> limits = new EnumMap<>(Limit.class);
    for (Limit limit : Limit.values()) {
      root.optional(limit + "Bytes")
          .ifPresent(bytes -> limits.put(limit, bytes.integer(0, limit.maxBytes())));
    }
    return limits;
  }

  private static RecordedCall readCall(Json root) {
    Launch launch =
        new Launch(
            readSize(root.member("grid")),
            readSize(root.member("block")),
            root.optional("cluster").map(ManifestJson::readSize),
            (int) root.member("sharedBytes").integer(0, Integer.MAX_VALUE),
            0,
            root.optional("cooperative").map(Json::truth).orElse(false));
    List<byte[]> arguments =
        root.member("arguments").elements().stream()
            .map(argument ->
                argument.string("pairs of hexadecimal digits", HexFormat.of()::parseHex))
            .toList();
    return new RecordedCall(root.member("kernel").string(), launch, arguments);
  }

  private static Dim3 readSize(Json size) {
    int[] sizes =
        size.elements().stream().mapToInt(n -> (int) n.integer(1, Integer.MAX_VALUE)).toArray();
    if (sizes.length != 3) {
      throw size.mustBe("three sizes");
    }
    return new Dim3(sizes[0], sizes[1], sizes[2]);
  }

  private static Saved readBuffer(Json buffer) {
    Saved saved = readSaved(buffer);
    return new Saved(saved.region(), Optional.of(buffer.member("before").string()), saved.after());
  }

  private static Saved readSaved(Json saved) {
    Json typeName = saved.member("type");
    ElementType type =
        ElementType.named(typeName.string()).orElseThrow(() -> typeName.mustBe("an element type"));
    long bytes = saved.member("bytes").integer(0, Long.MAX_VALUE);
    if (bytes % type.bytes() != 0) {
      throw saved.member("bytes").mustBe("a whole number of " + type + " elements");
    }
    return new Saved(
        new RecordedRegion(
            saved.member("name").string(), type, address(saved.member("address")), bytes),
        saved.optional("before").map(Json::string),
        saved.optional("after").map(Json::string));
  }

  private static long address(Json address) {
    return address.string("an address such as \"0x7f00\"", ElementType.U64::parse);
  }

  static void write(Manifest manifest, Writer text) throws IOException {
    JsonWriter json = new JsonWriter(text);
    json.setFormattingStyle(FormattingStyle.PRETTY);
    json.setSerializeNulls(false);
    json.beginObject();
    json.name("format").value(FORMAT).name("version").value(VERSION);
    json.name("module").value(manifest.module());
    json.name("device").value(manifest.device()).name("schedule").value(manifest.schedule());
    if (manifest.weakMemory()) {
      json.name("weakMemory").value(true);
    }
    for (Map.Entry<Limit, Long> limit : manifest.limits().entrySet()) {
      json.name(limit.getKey() + "Bytes").value(limit.getValue());
    }
    writeCall(manifest.call(), json);
    writeSaved(manifest.buffers(), json.name("buffers"));
    writeSaved(manifest.variables(), json.name("variables"));
    json.name("functions").beginObject();
    for (Map.Entry<String, Long> function : new TreeMap<>(manifest.functions()).entrySet()) {
      json.name(function.getKey()).value(hex(function.getValue()));
    }
    json.endObject();
    json.name("fault").value(manifest.fault().orElse(null));
    json.endObject().flush();
    text.write('\n');
  }

  private static void writeCall(RecordedCall call, JsonWriter json) throws IOException {
    Launch launch = call.launch();
    json.name("kernel").value(call.kernel());
    writeSize(launch.grid(), json.name("grid"));
    writeSize(launch.block(), json.name("block"));
    if (launch.cluster().isPresent()) {
      writeSize(launch.cluster().get(), json.name("cluster"));
    }
    json.name("sharedBytes").value(launch.sharedBytes());
    if (launch.cooperative()) {
      json.name("cooperative").value(true);
    }
    json.name("arguments").beginArray();
    for (byte[] argument : call.arguments()) {
      json.value(HexFormat.of().formatHex(argument));
    }
    json.endArray();
  }

  private static void writeSize(Dim3 size, JsonWriter json) throws IOException {
    json.beginArray().value(size.x()).value(size.y()).value(size.z()).endArray();
  }

  private static void writeSaved(List<Saved> regions, JsonWriter json) throws IOException {
    json.beginArray();
    for (Saved saved : regions) {
      RecordedRegion region = saved.region();
      json.beginObject();
      json.name("name").value(region.name()).name("type").value(region.type().toString());
      json.name("address").value(hex(region.address())).name("bytes").value(region.bytes());
      json.name("before").value(saved.before().orElse(null));
      json.name("after").value(saved.after().orElse(null));
      json.endObject();
    }
    json.endArray();
  }

  private static String hex(long address) {
    return "0x" + Long.toHexString(address);
  }
}
