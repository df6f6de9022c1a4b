package dev.sepia.gateway.relay;

import dev.sepia.gateway.protocol.Reply;
import tools.jackson.databind.node.ObjectNode;

/** The way back to a client, for one request. One thread writes to it, and writing to a client that left does nothing. */
public interface Outlet {
    /** A notification or a request. */
    void send(ObjectNode message);

    /** Called in silence. It keeps the way open, and is how a closed one is noticed. */
    void beat();

    void finish(Reply reply);

    /** Ends a cancelled request, which gets no response. */
    void abandon();

    boolean isClosed();
}
