import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.iceberg.TestTables;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/**
 * Iceberg's own REST test server, on loopback. It takes a folder for tables and the one token that it accepts, prints its
 * URL, and exits when its input ends.
 */
public final class RestServer {
    private RestServer() {}

    public static void main(String[] arguments) throws Exception {
        JdbcCatalog catalog = new JdbcCatalog(_ -> new TestTables.LocalFileIO(), null, true);
        catalog.initialize("lake", Map.of("warehouse", arguments[0], "uri", "jdbc:sqlite:" + arguments[0] + ".db"));
        ServletContextHandler routes = new ServletContextHandler();
        routes.addServlet(new ServletHolder(new RESTCatalogServlet(new RESTCatalogAdapter(catalog))), "/*");
        Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        server.setHandler(new Handler.Wrapper(routes) {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                if (("Bearer " + arguments[1]).equals(request.getHeaders().get(HttpHeader.AUTHORIZATION))) {
                    return super.handle(request, response, callback);
                }
                Response.writeError(request, response, callback, HttpStatus.UNAUTHORIZED_401);
                return true;
            }
        });
        server.start();
        System.out.println(server.getURI());
        System.in.readAllBytes();
        server.stop();
    }
}
