package dev.sepia.gateway.endpoint;

import dev.sepia.gateway.relay.Address;
import dev.sepia.gateway.tool.Toolbox;
import java.util.function.Supplier;

/**
 * One authorised HTTP request of a client.
 *
 * @param client the same for all requests of one session, or of one credential in the stateless revision
 * @param authorisedAgain throws once the client has lost its access
 */
record Visit(Incoming request, HttpOutlet outlet, Address client, Toolbox toolbox, Supplier<Toolbox> authorisedAgain) {}
