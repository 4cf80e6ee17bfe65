package dev.streambook.connectors.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.internal.JsonText;
import dev.streambook.data.Bytes;
import dev.streambook.data.Lists;
import dev.streambook.format.BadRecord;
import dev.streambook.format.json.JsonScanner;
import dev.streambook.format.json.JsonSyntax;
import dev.streambook.format.json.MalformedJson;
import dev.streambook.spi.option.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Cuts a polled reply into events, each with its key.
 *
 * <pre>
 * items=data.orders key=id     {"data":{"orders":[{"id":1},{"id":2}]}}     gives {"id":1} and {"id":2}
 * a schema or a key            [{"id":1},{"id":2}], or one object a line   gives the same
 * none of these                any text                                    gives that text
 * </pre>
 */
final class ReplyItems {
    private final WebFeed feed;
    private final boolean isJson;
    private final Optional<List<String>> itemsPath;
    private final List<List<String>> keyPaths;
    private final JsonScanner scanner;

    ReplyItems(WebFeed feed, boolean isJson) {
        Options options = feed.options();
        this.feed = feed;
        this.isJson = isJson;
        itemsPath = options.find(HttpConnector.ITEMS).map(ReplyItems::steps);
        keyPaths = options.find(HttpConnector.KEY).stream()
                .flatMap(key -> Stream.of(key.split(",")))
                .map(ReplyItems::steps)
                .toList();
        scanner = new JsonScanner(JsonSyntax.of(options));
    }

    List<FeedEvent> of(String reply, long micros) throws FeedOutage {
        if (!isJson && itemsPath.isEmpty() && keyPaths.isEmpty()) {
            return List.of(new FeedEvent(reply, null, null, micros));
        }
        List<String> items;
        try {
            items = split(reply.getBytes(UTF_8));
        } catch (MalformedJson malformed) {
            if (itemsPath.isPresent() || !keyPaths.isEmpty()) {
                throw new FeedOutage("its reply has no items: " + malformed.reason());
            }
            // It is one bad record, and the mode decides what becomes of it.
            items = List.of(reply);
        }
        return Lists.map(items, item -> new FeedEvent(item, null, keyPaths.isEmpty() ? null : keyOf(item), micros));
    }

    private List<String> split(byte[] reply) throws FeedOutage {
        List<String> items = new ArrayList<>();
        scanner.reset(reply, 0, reply.length);
        if (itemsPath.isPresent()) {
            // Finding the items stops short of the end, which must be there too.
            scanner.skipValue();
            boolean isOneValue = scanner.peek() == JsonScanner.Token.END;
            scanner.reset(reply, 0, reply.length);
            if (!isOneValue || !moveTo(itemsPath.get()) || scanner.peek() != JsonScanner.Token.ARRAY) {
                throw new FeedOutage("its reply is not one JSON value with an array at items="
                        + feed.options().text(HttpConnector.ITEMS) + ", but "
                        + Bytes.excerpt(reply, 0, reply.length, 200));
            }
            addElements(reply, items);
            return items;
        }
        while (scanner.peek() != JsonScanner.Token.END) {
            if (scanner.peek() == JsonScanner.Token.ARRAY) {
                addElements(reply, items);
            } else {
                items.add(takeValue(reply));
            }
        }
        return items;
    }

    private void addElements(byte[] json, List<String> items) {
        for (boolean more = scanner.enterArray(); more; more = scanner.nextElement()) {
            items.add(takeValue(json));
        }
    }

    private String takeValue(byte[] json) {
        scanner.peek();
        int start = scanner.position();
        scanner.skipValue();
        return Bytes.text(json, start, scanner.position());
    }

    private String keyOf(String item) {
        byte[] json = item.getBytes(UTF_8);
        List<String> parts = new ArrayList<>();
        for (List<String> path : keyPaths) {
            scanner.reset(json, 0, json.length);
            if (!moveTo(path) || scanner.peek() == JsonScanner.Token.NULL) {
                throw FeedOutage.refusal(
                        feed.address(),
                        "sent an item with no value for the key " + String.join(".", path) + ": "
                                + feed.withoutSecrets(BadRecord.shorten(item)),
                        "Make key a field that every item has, and items the path of their array.");
            }
            boolean isString = scanner.peek() == JsonScanner.Token.STRING;
            String written = takeValue(json);
            parts.add(isString ? scanner.textAsString() : written);
        }
        return parts.size() == 1 ? parts.get(0) : JsonText.of(parts);
    }

    /** Leaves the scanner before the value at the path, if there is one. */
    private boolean moveTo(List<String> path) {
        for (String step : path) {
            JsonScanner.Token container = scanner.peek();
            boolean isObject = container == JsonScanner.Token.OBJECT;
            boolean more =
                    isObject ? scanner.enterObject() : container == JsonScanner.Token.ARRAY && scanner.enterArray();
            for (int index = 0;
                    more && !step.equals(isObject ? scanner.textAsString() : Integer.toString(index));
                    index++) {
                scanner.skipValue();
                more = isObject ? scanner.nextField() : scanner.nextElement();
            }
            if (!more) {
                return false;
            }
        }
        return true;
    }

    /** Takes {@code a.b[0]}, with or without the {@code $.} and {@code [*]} of a JSON path. */
    private static List<String> steps(String path) {
        return Stream.of(path.strip()
                        .replaceFirst("^\\$(?=$|[.\\[])", "")
                        .replaceFirst("\\[\\*?]$", "")
                        .split("[.\\[\\]]"))
                .filter(step -> !step.isEmpty())
                .toList();
    }
}
