package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.Failure;
import dev.heddle.cli.common.UsageException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bazel's JSON persistent worker protocol, with multiplexing: a batch whose jobs are JSON. */
final class BazelWorker {
  private record Request(int id, List<String> arguments) {}

  private BazelWorker() {}

  /** Serves requests until standard input ends. */
  static int run(Job defaults, int threads, Console console) {
    var requests = new JsonReader(new InputStreamReader(console.in(), UTF_8));
    // Strict JSON is one value, and this is a stream of them.
    requests.setStrictness(Strictness.LENIENT);
    try (var server = new JobServer(defaults, threads)) {
      while (hasNext(requests)) {
        Request request = read(requests);
        JobServer.Answer answer =
            (log, failure) -> console.print(response(request.id, log, failure) + "\n");
        server.start(server.accept(request::arguments, answer));
      }
    } catch (IOException | IllegalStateException | NumberFormatException e) {
      throw new UsageException(
          "standard input is not a stream of Bazel's JSON work requests, at " + requests.getPath());
    }
    return 0;
  }

  private static boolean hasNext(JsonReader requests) throws IOException {
    try {
      return requests.peek() != JsonToken.END_DOCUMENT;
    } catch (EOFException noRequestAtAll) {
      return false;
    }
  }

  /** As in all of protobuf's JSON, a field with its default value is left out. */
  private static Request read(JsonReader json) throws IOException {
    int id = 0;
    var arguments = new ArrayList<String>();
    json.beginObject();
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "requestId" -> id = json.nextInt();
        case "arguments" -> {
          json.beginArray();
          while (json.hasNext()) {
            arguments.add(json.nextString());
          }
          json.endArray();
        }
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new Request(id, arguments);
  }

  private static JsonObject response(int id, String log, @Nullable Failure failure) {
    var response = new JsonObject();
    response.addProperty("requestId", id);
    response.addProperty("exitCode", failure == null ? 0 : failure.status());
    response.addProperty("output", failure == null ? log : log + failure.report());
    return response;
  }
}
