// Which distribution installs a module, where the two names differ.
import { isStandardModule } from "../../project/python/standard-library";

/** The first is the one to install. The others provide the same module. */
const DISTRIBUTIONS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    attr: ["attrs"],
    bs4: ["beautifulsoup4"],
    can: ["python-can"],
    cv2: ["opencv-python", "opencv-python-headless", "opencv-contrib-python", "opencv-contrib-python-headless"],
    dateutil: ["python-dateutil"],
    dora: ["dora-rs"],
    dotenv: ["python-dotenv"],
    ffmpeg: ["ffmpeg-python"],
    genesis: ["genesis-world"],
    gi: ["PyGObject"],
    git: ["GitPython"],
    "google.genai": ["google-genai"],
    "google.protobuf": ["protobuf"],
    grpc: ["grpcio"],
    jwt: ["PyJWT"],
    mpl_toolkits: ["matplotlib"],
    onnxruntime: ["onnxruntime", "onnxruntime-gpu"],
    OpenGL: ["PyOpenGL"],
    paho: ["paho-mqtt"],
    periphery: ["python-periphery"],
    PIL: ["pillow"],
    pinocchio: ["pin"],
    pkg_resources: ["setuptools"],
    pybullet_data: ["pybullet"],
    rerun: ["rerun-sdk"],
    RPi: ["RPi.GPIO"],
    scservo_sdk: ["feetech-servo-sdk"],
    serial: ["pyserial"],
    skimage: ["scikit-image"],
    sklearn: ["scikit-learn"],
    socketio: ["python-socketio"],
    speech_recognition: ["SpeechRecognition"],
    usb: ["pyusb"],
    websocket: ["websocket-client"],
    whisper: ["openai-whisper"],
    yaml: ["PyYAML"],
    zenoh: ["eclipse-zenoh"],
    zmq: ["pyzmq"],
  }),
);

/** Well-known modules whose distribution has the same name. */
const SAME_NAME = new Set(
  [
    "accelerate aiohttp av diffusers einops fastapi flask gradio gymnasium h5py httpx huggingface_hub imageio jax lerobot",
    "librosa matplotlib mediapipe mujoco numpy open3d openai pandas psutil pyarrow pyaudio pybullet pydantic pygame",
    "pynput pyrealsense2 pyttsx3 requests scipy sounddevice soundfile tensorflow torch torchaudio torchvision tqdm",
    "transformers trimesh typing_extensions ultralytics uvicorn websockets",
  ].flatMap((line) => line.split(" ")),
);

const ROS_2 = "It is part of ROS 2, and no package for pip. Run `. /opt/ros/*/setup.sh` in the shell that starts dora.";
const removedIn = (version: string): string =>
  `Python ${version} removed it from the standard library. Use an older Python, or change the import.`;
const addedIn = (version: string): string =>
  `It joined the standard library in Python ${version}. Use a Python that is at least that new.`;

const withAdvice = (advice: string, modules: string): [string, string][] =>
  modules.split(" ").map((module) => [module, advice]);

/** To install a distribution of the same name would bring nothing, or a stranger's code. */
const NOT_FROM_AN_INDEX: ReadonlyMap<string, string> = new Map([
  ...withAdvice(ROS_2, "rclpy ament_index_python builtin_interfaces cv_bridge tf2_ros"),
  ...withAdvice(ROS_2, "std_msgs std_srvs sensor_msgs geometry_msgs nav_msgs trajectory_msgs visualization_msgs"),
  ...withAdvice(removedIn("3.12"), "asynchat asyncore distutils imp smtpd"),
  ...withAdvice(removedIn("3.13"), "aifc audioop cgi cgitb chunk crypt imghdr lib2to3 pipes sndhdr telnetlib xdrlib"),
  ...withAdvice(addedIn("3.9"), "graphlib zoneinfo"),
  ...withAdvice(addedIn("3.11"), "tomllib"),
  ...withAdvice(
    "This system ships that part of Python as a separate package. On Debian it is `python3-tk`.",
    "tkinter",
  ),
]);

/** Nothing, for a module that is not well known. */
export function distributionsOf(dotted: string): readonly string[] | undefined {
  const [name = ""] = dotted.split(".", 1);
  return DISTRIBUTIONS.get(dotted) ?? DISTRIBUTIONS.get(name) ?? (SAME_NAME.has(name) ? [name] : undefined);
}

export function adviceInPlaceOfInstall(module: string): string | undefined {
  const elsewhere =
    "It is in the standard library of other systems or versions of Python. Change the import, or the Python.";
  return NOT_FROM_AN_INDEX.get(module) ?? (isStandardModule(module) ? elsewhere : undefined);
}
