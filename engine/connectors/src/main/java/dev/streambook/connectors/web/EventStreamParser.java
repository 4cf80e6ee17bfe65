package dev.streambook.connectors.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.StreamException;
import dev.streambook.data.Bytes;
import dev.streambook.format.io.ByteSink;
import dev.streambook.format.io.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reads {@code text/event-stream}, by the rules of the HTML standard. A blank line ends an event, so one that the end of
 * the connection cuts short is dropped, with its id.
 *
 * <pre>
 * : a comment
 * id: 7
 * data: two
 * data: lines          gives "two\nlines", of the type "message", with the id 7
 * </pre>
 */
final class EventStreamParser {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
    /** Room for a field's name, beyond the limit on its value. */
    private static final int NAME_BYTES = 16;

    /** What the parser finds. */
    interface Handler {
        /** A blank line has ended a block. Its data is empty if it had none, and its id if it named none. */
        void block(Optional<String> data, String type, Optional<String> id) throws InterruptedException;

        void retry(Duration delay);
    }

    private final Handler handler;
    private final int maxBytes;
    private final Supplier<StreamException> tooLarge;
    private final ByteSink line = new ByteSink();
    private final ByteSink data = new ByteSink();
    private String type = "";
    private Optional<String> id = Optional.empty();
    private boolean firstLine = true;

    EventStreamParser(Handler handler, int maxBytes, Supplier<StreamException> tooLarge) {
        this.handler = handler;
        this.maxBytes = maxBytes;
        this.tooLarge = tooLarge;
    }

    /** Reads to the end. Lines are cut as bytes and decoded whole, so a character may straddle two packets, and so may a CRLF. */
    void parse(InputStream in) throws IOException, InterruptedException {
        byte[] packet = new byte[16 * 1024];
        boolean afterCarriageReturn = false;
        for (int size = in.read(packet); size > 0; size = in.read(packet)) {
            for (int at = afterCarriageReturn && packet[0] == '\n' ? 1 : 0; at < size; ) {
                int end = Lines.USUAL.endOfLine(packet, at, size);
                if ((long) line.size() + end - at > maxBytes + NAME_BYTES) {
                    throw tooLarge.get();
                }
                line.add(packet, at, end);
                if (end < size) {
                    endLine();
                }
                at = Lines.USUAL.nextLine(packet, end, size);
            }
            afterCarriageReturn = packet[size - 1] == '\r';
        }
    }

    private void endLine() throws InterruptedException {
        byte[] bytes = line.bytes();
        int end = line.size();
        int start = firstLine && Bytes.startsWith(bytes, 0, end, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
        firstLine = false;
        if (start == end) {
            endBlock();
        } else {
            int colon = Bytes.indexOf(bytes, start, end, (byte) ':', (byte) ':');
            int value = Math.min(end, colon + (colon + 1 < end && bytes[colon + 1] == ' ' ? 2 : 1));
            field(Bytes.text(bytes, start, colon), bytes, value, end);
        }
        line.truncate(0);
    }

    private void field(String name, byte[] bytes, int start, int end) {
        if (name.equals("data")) {
            if ((long) data.size() + end - start > maxBytes) {
                throw tooLarge.get();
            }
            data.add(bytes, start, end);
            data.add('\n');
            return;
        }
        String value = Bytes.text(bytes, start, end);
        if (name.equals("event")) {
            type = value;
        } else if (name.equals("id") && value.indexOf(0) < 0) {
            id = Optional.of(value);
        } else if (name.equals("retry") && value.matches("\\d{1,12}")) {
            handler.retry(Duration.ofMillis(Long.parseLong(value)));
        }
    }

    private void endBlock() throws InterruptedException {
        handler.block(
                data.size() == 0 ? Optional.empty() : Optional.of(Bytes.text(data.bytes(), 0, data.size() - 1)),
                type.isEmpty() ? "message" : type,
                id);
        data.truncate(0);
        type = "";
        id = Optional.empty();
    }
}
