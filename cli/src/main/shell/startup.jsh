import java.io.*;
import java.math.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import dev.pintail.sdk.*;
import dev.pintail.sdk.encoding.Row;
import dev.pintail.sdk.function.*;
import static dev.pintail.sdk.functions.*;

Session session = Session.create();
