package dev.pintail.storage;

import com.google.common.io.CountingInputStream;
import dev.pintail.protocol.type.DataSize;
import java.io.FilterInputStream;
import java.io.IOException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** An object's bytes. Closing early drops the connection, where the client would download the rest to reuse it. */
final class S3Download extends FilterInputStream {
    /** Reading this much takes less time than connecting again. */
    private static final DataSize WORTH_DRAINING = new DataSize(64 << 10);

    private final ResponseInputStream<GetObjectResponse> response;

    S3Download(ResponseInputStream<GetObjectResponse> response) {
        super(new CountingInputStream(response));
        this.response = response;
    }

    @Override
    public void close() throws IOException {
        long unread = response.response().contentLength() - ((CountingInputStream) in).getCount();
        if (unread > WORTH_DRAINING.bytes()) {
            response.abort();
        } else {
            super.close();
        }
    }
}
