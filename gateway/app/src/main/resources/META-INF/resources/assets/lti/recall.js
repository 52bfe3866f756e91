// Posts a launch again, with the secret that the LMS has kept since the login.
import { given, hiddenForm } from "./frame.js";
import { recall } from "./storage.js";

const launch = given();
const secret = await recall(launch, launch.fields.state);
hiddenForm("/lti/launch", { ...launch.fields, secret: secret || "none" }).submit();
