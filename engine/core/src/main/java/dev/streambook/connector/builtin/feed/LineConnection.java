package dev.streambook.connector.builtin.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.connector.SourceContext;
import dev.streambook.data.Bytes;
import dev.streambook.data.BytesBuilder;
import dev.streambook.data.Chunk;
import dev.streambook.data.ChunkBuilder;
import dev.streambook.data.LongBuilder;
import dev.streambook.data.Schema;
import dev.streambook.data.time.Micros;
import dev.streambook.format.io.ByteSink;
import dev.streambook.format.io.Lines;
import dev.streambook.format.io.Utf8;
import dev.streambook.spi.ErrorLog;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Collects the lines that a server sends. A thread of its own reads them as they come and wakes the query, and
 * {@link #take} reads too, so a line that the server has finished sending is never missed for being a moment old.
 */
final class LineConnection implements AutoCloseable {
    static final int MAX_LINE_BYTES = 16 << 20;

    /** With this much waiting for a batch, reading stops, and TCP makes the server wait. */
    private static final int MAX_WAITING_BYTES = 16 << 20;

    private static final int BYTES_PER_LINE_HELD = 64;
    private static final int CONNECT_TIMEOUT_MILLIS = 5000;

    private final SocketChannel channel;
    private final Selector selector;
    private final Schema schema;
    private final SourceContext context;
    private final ByteBuffer packet = ByteBuffer.allocate(64 * 1024);
    private final ByteSink unfinishedLine = new ByteSink();
    private ChunkBuilder lines;
    private long waitingBytes;
    private boolean afterCarriageReturn;
    private boolean lineTooLong;
    private volatile boolean hungUp;

    private LineConnection(SocketChannel channel, Selector selector, Schema schema, SourceContext context) {
        this.channel = channel;
        this.selector = selector;
        this.schema = schema;
        this.context = context;
        this.lines = new ChunkBuilder(schema.types(), 16);
    }

    /** Connects, or says why it cannot. */
    static LineConnection open(String host, int port, Schema schema, SourceContext context) {
        try {
            LineConnection connection = over(connect(host, port), schema, context);
            Thread thread = new Thread(connection::listen, "streambook-socket-" + port);
            thread.setDaemon(true);
            thread.start();
            return connection;
        } catch (IOException e) {
            String reason =
                    e instanceof UnknownHostException ? "there is no such host" : String.valueOf(e.getMessage());
            throw new StreamException(
                    ErrorCondition.SOCKET_CONNECTION_FAILED,
                    "Cannot connect to " + host + ":" + port + " (" + reason
                            + "). Start a server there first: run %netcat " + port + " in a cell, or nc -lk " + port
                            + " in a terminal. Then start the query again.",
                    e);
        }
    }

    private static LineConnection over(SocketChannel channel, Schema schema, SourceContext context) throws IOException {
        try {
            channel.configureBlocking(false);
            Selector selector = Selector.open();
            channel.register(selector, SelectionKey.OP_READ);
            return new LineConnection(channel, selector, schema, context);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Hands over up to {@code maxLines} of the lines that have arrived. */
    synchronized Chunk take(long maxLines) {
        readAvailable();
        Chunk all = lines.build();
        if (lineTooLong && all.size() == 0) {
            throw new StreamException(
                    ErrorCondition.RECORD_TOO_LARGE,
                    "The server sent a line longer than the limit of " + MAX_LINE_BYTES
                            + " bytes. End each line with a line break.");
        }
        int count = (int) Math.min(maxLines, all.size());
        if (count > 0) {
            lines = new ChunkBuilder(schema.types(), 16);
            lines.appendAll(all.slice(count, all.size()));
            waitingBytes = 0;
            notifyAll();
        }
        return all.slice(0, count);
    }

    /** Hands over all the lines that have arrived, waiting at most {@code timeout} for the first. */
    synchronized Chunk takeWithin(Duration timeout) {
        try {
            if (waitingLines() == 0) {
                TimeUnit.NANOSECONDS.timedWait(this, timeout.toNanos());
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        return take(Long.MAX_VALUE);
    }

    synchronized int waitingLines() {
        readAvailable();
        return lines.size();
    }

    boolean hasHungUp() {
        return hungUp;
    }

    @Override
    public synchronized void close() {
        try (selector;
                channel) {
            notifyAll();
        } catch (IOException alreadyBroken) {
            ErrorLog.note(LineConnection.class, "Closing a socket failed", alreadyBroken);
        }
    }

    private static SocketChannel connect(String host, int port) throws IOException {
        IOException failure = new UnknownHostException(host);
        // A name such as localhost may stand for an IPv4 and an IPv6 address, with the server on either.
        for (InetAddress address : InetAddress.getAllByName(host)) {
            SocketChannel channel = SocketChannel.open();
            try {
                channel.socket().connect(new InetSocketAddress(address, port), CONNECT_TIMEOUT_MILLIS);
                return channel;
            } catch (IOException e) {
                channel.close();
                failure = failure instanceof UnknownHostException ? e : failure;
            }
        }
        throw failure;
    }

    private void listen() {
        try {
            while (awaitRoom()) {
                selector.select();
                selector.selectedKeys().clear();
                readAvailable();
                context.wakeUp().run();
            }
            context.wakeUp().run();
        } catch (IOException broken) {
            ErrorLog.record(LineConnection.class, "Listening to a socket failed", broken);
        } catch (InterruptedException | ClosedSelectorException stopped) {
            // Closing the selector is how this thread is told to end.
        }
    }

    private synchronized boolean awaitRoom() throws InterruptedException {
        while (waitingBytes >= MAX_WAITING_BYTES && channel.isOpen()) {
            wait();
        }
        return isReadable();
    }

    private boolean isReadable() {
        return channel.isOpen() && !hungUp && !lineTooLong;
    }

    private synchronized void readAvailable() {
        for (int count = 1; count > 0 && isReadable() && waitingBytes < MAX_WAITING_BYTES; ) {
            try {
                count = channel.read(packet.clear());
            } catch (IOException reset) {
                ErrorLog.note(LineConnection.class, "The server broke the connection", reset);
                count = -1;
            }
            if (count > 0) {
                split(packet.array(), count);
                notifyAll();
            } else if (count < 0) {
                if (unfinishedLine.size() > 0) {
                    endLine();
                }
                hungUp = true;
            }
        }
    }

    /** Lines are cut as bytes and decoded whole, so a character may straddle two packets, and so may a CRLF. */
    private void split(byte[] bytes, int size) {
        for (int at = afterCarriageReturn && bytes[0] == '\n' ? 1 : 0; at < size; ) {
            int end = Lines.USUAL.endOfLine(bytes, at, size);
            if (unfinishedLine.size() + end - at > MAX_LINE_BYTES) {
                lineTooLong = true;
                return;
            }
            unfinishedLine.add(bytes, at, end);
            if (end < size) {
                endLine();
            }
            at = Lines.USUAL.nextLine(bytes, end, size);
        }
        afterCarriageReturn = bytes[size - 1] == '\r';
    }

    private void endLine() {
        BytesBuilder values = (BytesBuilder) lines.column(0);
        if (Utf8.isValid(unfinishedLine.bytes(), 0, unfinishedLine.size())) {
            values.add(unfinishedLine.bytes(), 0, unfinishedLine.size());
        } else {
            values.add(
                    Bytes.text(unfinishedLine.bytes(), 0, unfinishedLine.size()).getBytes(UTF_8));
        }
        if (lines.width() > 1) {
            ((LongBuilder) lines.column(1)).add(context.clock().millis() * Micros.PER_MILLI);
        }
        lines.endRow();
        waitingBytes += unfinishedLine.size() + BYTES_PER_LINE_HELD;
        unfinishedLine.truncate(0);
    }
}
