package dev.pintail.controlplane.rest;

import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.json.Json;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;

/** Requests to a service that all carry the same headers. */
record TestCaller(URI service, Map<String, String> headers) {
    static TestCaller bearing(URI service, String token) {
        return new TestCaller(service, Map.of("Authorization", "Bearer " + token));
    }

    TestCaller with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new TestCaller(service, more);
    }

    /** A browser that has signed in with this caller's credential. */
    TestCaller signIn() throws Exception {
        HttpResponse<String> answer = call("POST", "/v1/sign-in");
        String cookie = answer.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
        return new TestCaller(service, Map.of("Cookie", cookie, "Pintail-Key", answer.body()));
    }

    HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(service.resolve(path));
        headers.forEach(request::header);
        return request;
    }

    HttpResponse<String> call(String method, String path) throws Exception {
        return TestService.send(request(path).method(method, BodyPublishers.noBody()));
    }

    HttpResponse<String> get(String path) throws Exception {
        return call("GET", path);
    }

    <T> T get(String path, Class<T> type) throws Exception {
        return Json.read(get(path).body(), type);
    }

    HttpResponse<String> post(String path, Object document) throws Exception {
        return TestService.send(request(path)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(Json.write(document))));
    }

    HttpResponse<String> put(String path, String content) throws Exception {
        return TestService.send(request(path).PUT(BodyPublishers.ofString(content)));
    }

    /** Submits a job and returns its id. */
    String submit(JobRequest request) throws Exception {
        return Json.read(post("/v1/jobs", request).body(), JobStatus.class).id();
    }

    String submit(String order) throws Exception {
        return submit(JobRequest.ofSql(order, Map.of(), JobSettings.DEFAULT));
    }

    /** Waits for a job to end, and returns its id. */
    String await(String job) throws Exception {
        get("/v1/jobs/" + job + "/events");
        return job;
    }
}
